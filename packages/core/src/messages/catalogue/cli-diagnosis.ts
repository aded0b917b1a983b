import { counted } from '../../counted';
import { type Area, withParams } from '../entry';

export const cliDiagnosis = {
  remedy_first: { en: 'To clear it', zh: '解决办法' },
  remedy_other: { en: 'or', zh: '或' },
  levels_up: withParams(
    (p: { depth: number; path: string }) => `${p.depth} levels up, through ${p.path}`,
    (p) => `位于上游第 ${p.depth} 层，经由 ${p.path}`,
  ),
  blocks_nothing: { en: 'Nothing waits for it.', zh: '没有实例在等待它。' },
  blocks_instances: withParams(
    (p: { instances: number; tasks: number; truncated: boolean }) =>
      `It blocks ${p.truncated ? 'at least ' : ''}${counted(p.instances, 'instance')} of ${counted(p.tasks, 'task')}.`,
    (p) => `它阻塞了 ${p.tasks} 个任务的${p.truncated ? '至少' : ''} ${p.instances} 个实例。`,
  ),
  count_gave_up: withParams(
    (p: { count: number }) => `${p.count} gave up waiting.`,
    (p) => `${p.count} 个已等待超时。`,
  ),
  deadlines_missed: withParams(
    (p: { count: number }) => `${counted(p.count, 'deadline')} missed.`,
    (p) => `${p.count} 个已超过承诺时间。`,
  ),
  next_sla: withParams(
    (p: { time: string }) => `The next SLA is at ${p.time}.`,
    (p) => `最近的 SLA 是 ${p.time}。`,
  ),
  next_wait_timeout: withParams(
    (p: { time: string }) => `The next wait times out at ${p.time}.`,
    (p) => `最早将于 ${p.time} 等待超时。`,
  ),
  skips_at: withParams(
    (p: { time: string }) => `Unless it starts, it is skipped at ${p.time}.`,
    (p) => `若到 ${p.time} 仍未开始，将被跳过。`,
  ),
  times_out_at: withParams(
    (p: { time: string }) => `Unless it starts, its wait times out at ${p.time}.`,
    (p) => `若到 ${p.time} 仍未开始，将等待超时。`,
  ),
  reasons_heading: { en: 'Reasons', zh: '原因' },
  root_causes_heading: { en: 'Root causes', zh: '根本原因' },
  too_many_upstreams: { en: 'It has too many upstreams to follow them all.', zh: '上游过多，无法全部追溯。' },
  nothing_needs_attention: withParams(
    (p: { date: string }) => `Nothing needs attention on ${p.date}.`,
    (p) => `${p.date} 没有需要处理的问题。`,
  ),
  root_causes_on: withParams(
    (p: { count: number; date: string }) => `${counted(p.count, 'root cause')} on ${p.date}`,
    (p) => `${p.date} 有 ${p.count} 个根本原因`,
  ),
  failed_day_before: withParams(
    (p: { count: number; date: string; project: string }) =>
      `${counted(p.count, 'instance')} of the day before failed: daywheel attention --date ${p.date} --project ${p.project}`,
    (p) => `前一天有 ${p.count} 个实例失败：daywheel attention --date ${p.date} --project ${p.project}`,
  ),
  at_risk: withParams(
    (p: { cause: string }) => `AT RISK: ${p.cause}`,
    (p) => `有风险：${p.cause}`,
  ),
  forecast_summary: withParams(
    (p: { time: string; total: number; blocked: number; unknown: number }) =>
      `At ${p.time}, ${counted(p.total, 'unfinished instance')}: ${p.blocked} blocked, ${p.unknown} with no estimate.`,
    (p) => `截至 ${p.time}，有 ${p.total} 个实例未完成：${p.blocked} 个受阻，${p.unknown} 个无法预估。`,
  ),
  deadlines_at_risk: withParams(
    (p: { atRisk: number; total: number }) =>
      `${p.atRisk} of ${counted(p.total, 'deadline')} still to come at risk.`,
    (p) => `未到的 ${p.total} 个承诺时间中，${p.atRisk} 个有风险。`,
  ),
  forecast_truncated: {
    en: 'There are more than one forecast covers; those due last are left out.',
    zh: '实例数超出单次预测的上限，最晚到期的未计入。',
  },
  no_forecast: withParams(
    (p: { cause: string }) => `There is no forecast: ${p.cause}.`,
    (p) => `无法预测：${p.cause}。`,
  ),
  path_truncated: withParams(
    (p: { count: number }) => `These are the last ${p.count} instances of a longer path.`,
    (p) => `路径较长，仅显示最后 ${p.count} 个实例。`,
  ),
  forecast_time: withParams(
    (p: { time: string }) => `${p.time} (forecast)`,
    (p) => `${p.time}（预测）`,
  ),
} satisfies Area;
