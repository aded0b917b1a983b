import { counted } from '../../counted';
import { type Area, withParams } from '../entry';

export const cliOperations = {
  paused_for_task: { en: 'its task is paused', zh: '其任务已暂停' },
  paused_for_operator: { en: 'it was paused by hand', zh: '已被手动暂停' },
  paused_for_restore: { en: 'it is held after a restore', zh: '恢复备份后已挂起' },
  all_of: withParams(
    (p: { items: readonly string[] }) => p.items.join(', and '),
    (p) => p.items.join('，且'),
  ),
  touched_heading: withParams(
    (p: { count: number }) => `${counted(p.count, 'instance')}, with the state before`,
    (p) => `${p.count} 个实例及其操作前的状态`,
  ),
  running_killed: withParams(
    (p: { count: number }) => `Running, and so killed: ${p.count}.`,
    (p) => `正在运行，因此被终止：${p.count} 个。`,
  ),
  not_rerun_heading: { en: 'Not rerun', zh: '不重跑' },
  stale_heading: { en: 'Left with old results', zh: '保留旧结果' },
  timed_out_heading: {
    en: 'Gave up waiting, and rerun only with --revive',
    zh: '已等待超时，加 --revive 才会重跑',
  },
  stay_paused_heading: { en: 'Left paused, and so not run yet', zh: '保持暂停，因此暂不运行' },
  go_ahead: { en: 'Go ahead?', zh: '是否继续？' },
  nothing_matches: { en: 'Nothing matches.', zh: '没有匹配项。' },
  operation_allowed: withParams(
    (p: { allowed: number; total: number }) =>
      `Allowed${p.total > 1 ? ` for ${p.allowed} of ${p.total}` : ''}. Nothing was changed.`,
    (p) => `${p.total > 1 ? `${p.total} 个中有 ${p.allowed} 个` : ''}可以执行。未做任何更改。`,
  ),
  operation_done: withParams(
    (p: { allowed: number; total: number }) => `Done${p.total > 1 ? ` for ${p.allowed} of ${p.total}` : ''}.`,
    (p) => `${p.total > 1 ? `${p.total} 个中有 ${p.allowed} 个` : ''}已完成。`,
  ),
  resume_hint: {
    en: '"instance resume" lets them run, as does a rerun with --resume.',
    zh: '用“instance resume”或带 --resume 重跑，即可让它们运行。',
  },
  on_newer_version: withParams(
    (p: { count: number }) => `On a newer version: ${counted(p.count, 'instance')}.`,
    (p) => `使用较新版本：${p.count} 个实例。`,
  ),
  newer_version_exists: withParams(
    (p: { count: number }) => `A newer version exists for ${counted(p.count, 'instance')}; --latest uses it.`,
    (p) => `${p.count} 个实例有较新版本，加 --latest 即可使用。`,
  ),
  task_count: withParams(
    (p: { count: number }) => counted(p.count, 'task'),
    (p) => `${p.count} 个任务`,
  ),
  backlog_dropped: withParams(
    (p: { count: number }) => `Overdue, and dropped: ${counted(p.count, 'instance')}.`,
    (p) => `已逾期并丢弃：${p.count} 个实例。`,
  ),
  backlog_run: withParams(
    (p: { count: number }) =>
      `Overdue, and run oldest first (--drop-backlog skips them): ${counted(p.count, 'instance')}.`,
    (p) => `已逾期，按从早到晚运行（--drop-backlog 可跳过）：${p.count} 个实例。`,
  ),
  kept_paused_heading: { en: 'Paused by hand, and left so', zh: '手动暂停，保持不变' },
  resumed_too_heading: {
    en: 'Paused by hand, and resumed too (--keep-paused leaves them)',
    zh: '手动暂停，一并恢复（--keep-paused 可保持暂停）',
  },
  paused_by: withParams(
    (p: { instance: string; actor: string }) => `${p.instance}, by ${p.actor}`,
    (p) => `${p.instance}，操作人 ${p.actor}`,
  ),
  stranded_heading: {
    en: 'On an older version, and left waiting for it until waived',
    zh: '仍在旧版本上，解除依赖前会一直等待它',
  },
  push_brings_back: {
    en: 'A push that still has the task brings it back.',
    zh: '再次推送含有该任务的文件夹，会使其重新上线。',
  },
  offline_too_heading: { en: 'Offline with them', zh: '一并下线' },
  online_downstream_heading: { en: 'Online tasks downstream', zh: '在线的下游任务' },
} satisfies Area;
