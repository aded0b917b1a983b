import { counted } from '../../counted';
import { type Area, withParams } from '../entry';

export const cliCalendars = {
  ask_save: { en: 'Save?', zh: '是否保存？' },
  saved: { en: 'Saved.', zh: '已保存。' },
  calendar_heading: withParams(
    (p: { name: string; created: boolean; until: string | null }) =>
      `${p.created ? 'New calendar' : 'Calendar'} ${p.name}${p.until ? `, covering the days up to ${p.until}` : ''}`,
    (p) => `${p.created ? '新日历' : '日历'} ${p.name}${p.until ? `，覆盖至 ${p.until}` : ''}`,
  ),
  weekend_changes: { en: 'The weekend changes.', zh: '周末有变化。' },
  now_off: { en: 'Now off', zh: '改为休息日' },
  now_working: { en: 'Now working', zh: '改为工作日' },
  listed_as_working: withParams(
    (p: { date: string; weekday: string; name: string }) =>
      `Listed as a working day: ${p.date} ${p.weekday} ${p.name}`,
    (p) => `列为工作日：${p.date} ${p.weekday} ${p.name}`,
  ),
  calendar_slots: withParams(
    (p: { task: string; count: number; effect: 'added' | 'removed' | 'passed'; first: string }) =>
      `${p.task}: ${counted(p.count, 'slot')} ${p.effect === 'passed' ? 'in the past, for a backfill to run' : p.effect}, from ${p.first}`,
    (p) =>
      `${p.task}：${{ added: '新增', removed: '移除', passed: '已过去、需补数的有' }[p.effect]} ${p.count} 个计划时间，自 ${p.first} 起`,
  ),
  calendar_followers: withParams(
    (p: { tasks: number; added: number; removed: number }) =>
      `Followed by ${counted(p.tasks, 'task')}: ${counted(p.added, 'instance')} added, ${p.removed} removed.`,
    (p) => `${p.tasks} 个任务使用此日历：新增 ${p.added} 个实例，移除 ${p.removed} 个。`,
  ),
  calendar_running_out: withParams(
    (p: { until: string }) => `${p.until} (running out)`,
    (p) => `${p.until}（即将到期）`,
  ),
  ask_delete_calendar: withParams(
    (p: { name: string }) => `Delete the calendar ${p.name} and all its dates?`,
    (p) => `删除日历 ${p.name} 及其所有日期？`,
  ),
  calendar_deleted: withParams(
    (p: { name: string }) => `The calendar ${p.name} is deleted.`,
    (p) => `日历 ${p.name} 已删除。`,
  ),
} satisfies Area;
