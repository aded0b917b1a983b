import { defineMessages, formatCount, plural } from '../../i18n/messages';

export const useMessages = defineMessages({
  en: {
    title: 'Instances',
    view: 'View',
    list: 'List',
    grid: 'Grid',
    exportCsv: 'Export CSV',
    planDate: 'Plan date',
    anyDate: 'Any date',
    presets: {
      today: 'Today',
      yesterday: 'Yesterday',
      tomorrow: 'Tomorrow',
      lastWeek: 'Last 7 days',
      lastMonth: 'Last 30 days',
    },
    taskName: 'Task name',
    clearFilters: 'Clear filters',
    total: (count: number, capped: boolean) => `${capped ? 'Over ' : ''}${plural(count, 'instance')}`,
    select: (task: string, id: number) => `Select ${task} #${id}`,
    noneFound: 'No instance matches',
    noneFoundHint: (time: string) =>
      `Try other dates or fewer filters. Tomorrow's instances are created at ${time}.`,
    noTasks: 'No task matches',
    heldNotice: (count: number, capped: boolean) =>
      `${capped ? 'Over ' : ''}${plural(count, 'instance')} held after a restore`,
    heldAdvice:
      'They may have run since the backup. Resume them to run them, mark them as succeeded, or drop them.',
    reviewHeld: 'List them',
  },
  zh: {
    title: '实例运维',
    view: '视图',
    list: '列表',
    grid: '矩阵',
    exportCsv: '导出 CSV',
    planDate: '计划日期',
    anyDate: '不限日期',
    presets: {
      today: '今天',
      yesterday: '昨天',
      tomorrow: '明天',
      lastWeek: '最近 7 天',
      lastMonth: '最近 30 天',
    },
    taskName: '任务名称',
    clearFilters: '清除筛选',
    heldNotice: (count, capped) => `从备份恢复后，${capped ? '超过 ' : ''}${formatCount(count)} 个实例已挂起`,
    heldAdvice: '它们可能在备份之后已经运行过。请选择恢复运行、置成功或丢弃。',
    reviewHeld: '查看列表',
    total: (count, capped) => `${capped ? '超过' : '共'} ${formatCount(count)} 个实例`,
    select: (task, id) => `选择 ${task} #${id}`,
    noneFound: '没有符合条件的实例',
    noneFoundHint: (time) => `请换个日期或减少筛选条件。明天的实例在 ${time} 生成。`,
    noTasks: '没有符合条件的任务',
  },
});
