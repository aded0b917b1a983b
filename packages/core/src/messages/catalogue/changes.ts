import { type Area, withParams } from '../entry';

const KINDS: Record<string, [en: string, zh: string]> = {
  instance_operation: ['Operation on instances', '实例操作'],
  task_operation: ['Operation on tasks', '任务操作'],
  run_group_operation: ['Operation on a run', '运行操作'],
  revival: ['Rerun after a signal', '收到信号后的重跑'],
  push: ['Push', '推送'],
  promote: ['Promotion', '晋级'],
  approve: ['Approval', '批准'],
  backfill: ['Backfill', '补数'],
  backfill_operation: ['Operation on a backfill', '补数操作'],
  project_archive: ['Archiving a project', '项目归档'],
  project_restore: ['Restoring a project', '项目恢复'],
  project_delete: ['Deleting a project', '项目删除'],
  project_rename: ['Renaming a project', '项目改名'],
  calendar: ['Change of a calendar', '日历变更'],
  schedules: ['Switch of schedules', '周期调度开关'],
};

export const changes = {
  // The other kinds are ways to publish.
  change_kind: withParams(
    (p: { kind: string }) => KINDS[p.kind]?.[0] ?? 'Publish',
    (p) => KINDS[p.kind]?.[1] ?? '发布',
  ),
  change_by: withParams(
    (p: { kind: string; actor: string }) => `${p.kind}, by ${p.actor}`,
    (p) => `${p.actor} 发起的${p.kind}`,
  ),
  finding_change_under_way: {
    en: 'waits until a change to its task has been carried out; "daywheel changes", in the same environment, shows how far it is',
    zh: '正在等待其任务的一项变更执行完毕；可在同一环境中用“daywheel changes”查看进度',
  },
  cancel_change: { en: 'Cancel request', zh: '取消请求' },
  abandon_change: { en: 'Abandon', zh: '放弃变更' },
  interrupted_too_late: {
    en: 'Interrupted. The request could not be cancelled, and may have been carried out.',
    zh: '已中断。请求未能取消，可能已经执行。',
  },
  change_cancelling: {
    en: 'Cancelling as soon as the server has read the request. Ctrl-C again leaves it to run.',
    zh: '服务器读完请求后即会取消。再按一次 Ctrl-C 则任其继续。',
  },
  change_cancelled: {
    en: 'The request was cancelled, and nothing was changed.',
    zh: '请求已取消，未做任何更改。',
  },
  change_stuck: withParams(
    (p: { id: number; cause: string; env: string }) =>
      `Change ${p.id} has been decided, but a part of it keeps failing: ${p.cause}. It is tried again until it succeeds, and its tasks start nothing meanwhile. An administrator can give up the rest with "daywheel changes --abandon ${p.id}${p.env}".`,
    (p) =>
      `变更 ${p.id} 已确定，但其中一部分反复失败：${p.cause}。系统会持续重试直至成功，其间相关任务不会启动。管理员可用“daywheel changes --abandon ${p.id}${p.env}”放弃剩余部分。`,
  ),
  ask_abandon_change: withParams(
    (p: { id: number }) =>
      `Abandon change ${p.id}? What it has done stays, and tasks that are half published go offline.`,
    (p) => `放弃变更 ${p.id}？已执行的部分会保留，只发布了一半的任务会下线。`,
  ),
  change_abandoned: withParams(
    (p: { id: number }) =>
      `Change ${p.id} was abandoned, and only a part of it may have been done. Make the request again to complete it.`,
    (p) => `变更 ${p.id} 已放弃，可能只执行了一部分。请重新发起请求以完成它。`,
  ),
  abandon_needs_admin: {
    en: 'Only an administrator of the project may abandon a change.',
    zh: '只有项目管理员可以放弃变更。',
  },
  change_not_stuck: withParams(
    (p: { id: number }) => `Change ${p.id} is not stuck. Only one that keeps failing can be abandoned.`,
    (p) => `变更 ${p.id} 并未卡住。只有反复失败的变更才能放弃。`,
  ),
  behind_stuck_change: withParams(
    (p: { id: number; env: string }) =>
      `Nothing was changed, because change ${p.id} concerns the same tasks and keeps failing. "daywheel changes${p.env}" shows why.`,
    (p) =>
      `未做任何更改，因为变更 ${p.id} 涉及相同的任务且反复失败。可用“daywheel changes${p.env}”查看原因。`,
  ),
  change_planning: { en: 'Planning. Nothing has changed yet.', zh: '正在规划，尚未做任何更改。' },
  change_waiting: {
    en: 'Waiting for another change to the same tasks. Nothing has changed yet.',
    zh: '正在等待涉及相同任务的另一项变更，尚未做任何更改。',
  },
  change_carrying_out: withParams(
    (p: { percent: number }) => `Decided, and ${p.percent}% carried out. It can no longer be cancelled.`,
    (p) => `已确定，已执行 ${p.percent}%，无法再取消。`,
  ),
  change_partly_shown: withParams(
    (p: { id: number; what: string }) =>
      `Change ${p.id} (${p.what}) is still being carried out, so this may show only a part of it.`,
    (p) => `变更 ${p.id}（${p.what}）仍在执行，此处可能只显示其中一部分。`,
  ),
  change_decided: withParams(
    (p: { id: number }) =>
      `Change ${p.id} has been decided and can no longer be cancelled. The server carries out all of it.`,
    (p) => `变更 ${p.id} 已确定，无法再取消。服务器会将其全部执行完。`,
  ),
  no_such_change: withParams(
    (p: { id: number }) => `No change ${p.id} is under way.`,
    (p) => `没有进行中的变更 ${p.id}。`,
  ),
  change_of_another: withParams(
    (p: { actor: string }) => `Only ${p.actor} or an administrator of the project may cancel this change.`,
    (p) => `只有 ${p.actor} 或项目管理员可以取消此变更。`,
  ),
  plan_out_of_memory: withParams(
    (p: { megabytes: number }) =>
      `Planning this request takes more than ${p.megabytes} MB of memory, so nothing was changed. Ask for less at a time, or raise DAYWHEEL_PLAN_MEMORY on the server.`,
    (p) =>
      `规划此请求所需的内存超过 ${p.megabytes} MB，未做任何更改。请分批提交，或在服务器上调高 DAYWHEEL_PLAN_MEMORY。`,
  ),
  preview_under_way: { en: 'Working out the preview.', zh: '正在计算预览。' },
  interrupt_cancels: { en: 'Ctrl-C cancels it.', zh: '按 Ctrl-C 可取消。' },
} satisfies Area;
