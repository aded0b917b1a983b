import { defineMessages, formatCount, plural } from '../../i18n/messages';

export const useMessages = defineMessages({
  en: {
    diagnosis: 'Diagnosis',
    it: 'It',

    by: (actor: string) => `By ${actor}.`,
    alike: (count: number, last: string) =>
      `The same for ${formatCount(count)} more${last && `, up to ${last}`}.`,
    alikeTasks: (count: number) => `The same in ${plural(count, 'task')}.`,
    firstOfAlike: 'Their errors may differ. The buttons act on them together.',
    showMore: (count: number) => `Show ${formatCount(count)} more`,
    earliest: 'Starting with',
    holders: 'Under way:',
    awaits: 'Behind:',

    nearest: 'Next in line:',
    owners: 'Owners:',
    ownsTasks: (first: string, more: number) => (more > 0 ? `(${first} and ${more} more)` : `(${first})`),
    levelsUp: (depth: number) => `${plural(depth, 'level')} up, through`,
    rootCauses: (total: number, shown: number, truncated: boolean) =>
      total > shown || truncated
        ? `Root causes: ${shown} of ${truncated ? 'at least ' : ''}${formatCount(total)}`
        : `Root cause${total === 1 ? '' : 's'}`,
    timesOutAt: (time: string) => `It fails if it has not started by ${time}.`,
    skipsAt: (time: string) => `It is skipped if it has not started by ${time}.`,
    holdsUp: (instances: number, tasks: number, truncated: boolean) =>
      `Holds up ${truncated ? 'over ' : ''}${plural(instances, 'instance')} of ${plural(tasks, 'task')}`,
    gaveUp: (count: number) => `${formatCount(count)} gave up waiting`,
    late: (count: number) => `${plural(count, 'deadline')} missed`,
    nextDeadline: (time: string) => `next SLA ${time}`,
    nextTimeout: (time: string) => `first wait timeout ${time}`,
    startTask: 'Start the task',
    backfill: 'Backfill',
    openBackfill: 'Open the backfill',
    openWorkers: 'Put a worker back to work',
    openPools: 'Change the reservation',
    raiseLimit: 'Change the limit',
    startWorker: 'Start a worker',
    runOnMachine: 'Run this on the machine that should do the work',
  },
  zh: {
    diagnosis: '运行诊断',
    it: '该实例',

    by: (actor) => `操作人：${actor}。`,
    alike: (count, last) => `另有 ${formatCount(count)} 个相同情况${last && `，直到 ${last}`}。`,
    alikeTasks: (count) => `共 ${formatCount(count)} 个任务出现相同情况。`,
    firstOfAlike: '各自的错误可能不同，按钮会一并处理它们。',
    showMore: (count) => `再显示 ${formatCount(count)} 个`,
    earliest: '其中最早的是',
    holders: '占用中：',
    awaits: '未完成的上游：',

    nearest: '最近的下游：',
    owners: '下游责任人：',
    ownsTasks: (first, more) => (more > 0 ? `（${first} 等 ${more + 1} 个任务）` : `（${first}）`),
    levelsUp: (depth) => `位于上游第 ${depth} 层，经由`,
    rootCauses: (total, shown, truncated) =>
      total > shown || truncated
        ? `根本原因：${truncated ? '至少' : '共'} ${formatCount(total)} 个，显示 ${shown} 个`
        : '根本原因',
    timesOutAt: (time) => `若到 ${time} 仍未开始，将因等待超时而失败。`,
    skipsAt: (time) => `若到 ${time} 仍未开始，将被跳过。`,
    holdsUp: (instances, tasks, truncated) =>
      `阻塞 ${formatCount(tasks)} 个任务的${truncated ? '超过' : ''} ${formatCount(instances)} 个实例`,
    gaveUp: (count) => `${formatCount(count)} 个已等待超时`,
    late: (count) => `${formatCount(count)} 个已超过承诺时间`,
    nextDeadline: (time) => `最近的 SLA ${time}`,
    nextTimeout: (time) => `最早 ${time} 等待超时`,
    startTask: '启动任务',
    backfill: '补数',
    openBackfill: '查看补数任务',
    openWorkers: '让执行节点恢复工作',
    openPools: '调整预留',
    raiseLimit: '调整上限',
    startWorker: '启动执行节点',
    runOnMachine: '在要执行任务的机器上运行',
  },
});
