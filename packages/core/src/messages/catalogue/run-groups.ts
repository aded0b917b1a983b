import { type Area, withParams } from '../entry';

export const runGroups = {
  run_too_large: withParams(
    (p: { tasks: number; dependencies: number }) =>
      `One run may have ${p.tasks} tasks, with ${p.dependencies} dependencies among them. Use a backfill for more.`,
    (p) => `一次运行最多包含 ${p.tasks} 个任务及其间的 ${p.dependencies} 个依赖。更多任务请使用补数。`,
  ),
  run_downstream_changed: {
    en: 'The tasks below it have changed since they were listed. Look at them again.',
    zh: '其下游任务在列出之后已发生变化，请重新查看。',
  },
  run_needs_operator: withParams(
    (p: { project: string }) =>
      `The run has tasks of the project ${p.project}, where you are not an operator.`,
    (p) => `此次运行包含项目 ${p.project} 的任务，而你不是该项目的运维人员。`,
  ),
  draft_runs_alone: {
    en: 'A draft runs alone, and takes neither --downstream nor --key.',
    zh: '草稿只能单独运行，不能使用 --downstream 或 --key。',
  },
  run_has_own_preview: {
    en: 'A run takes no dryRun. Send the request to run-preview.',
    zh: '运行不接受 dryRun。请把请求发送到 run-preview。',
  },
  draft_run_needs_developer: {
    en: 'Only a developer may run a draft.',
    zh: '只有开发人员可以运行草稿。',
  },
  declare_for_workflow: {
    en: "If it is meant for a workflow, declare it under that task's params.",
    zh: '如果它是给工作流的，请在该任务的 params 下声明。',
  },
  not_manual_run: withParams(
    (p: { id: number }) => `Instance ${p.id} was not started by a manual run.`,
    (p) => `实例 ${p.id} 不是手动运行产生的。`,
  ),
  run_has_ended: { en: 'All of the run has ended.', zh: '此次运行已全部结束。' },
  run_has_no_failure: {
    en: 'Nothing in the run has failed or was dropped, and may run again.',
    zh: '此次运行中没有可以重跑的失败或已丢弃的实例。',
  },
  run_started: withParams(
    (p: { id: number; task: string; count: number; env?: string }) =>
      `Started instance ${p.id} of ${p.task}, and ${p.count} below it. Follow them with: daywheel run-group show ${p.id} --wait${p.env ?? ''}`,
    (p) =>
      `已启动 ${p.task} 的实例 ${p.id} 及其下游的 ${p.count} 个实例。跟踪进度：daywheel run-group show ${p.id} --wait${p.env ?? ''}`,
  ),
  run_repeated: withParams(
    (p: { id: number; task: string }) => `This key has already started instance ${p.id} of ${p.task}.`,
    (p) => `此键已经启动过 ${p.task} 的实例 ${p.id}。`,
  ),
  run_group_running: { en: 'The run is under way.', zh: '运行进行中。' },
  run_group_blocked: {
    en: 'The run is blocked by an instance that has failed or is paused.',
    zh: '运行被失败或暂停的实例阻塞。',
  },
  run_group_cancelled: { en: 'The run was cancelled.', zh: '运行已取消。' },
  run_group_succeeded: { en: 'The run has succeeded.', zh: '运行已成功。' },
  run_group_failed: { en: 'The run has failed.', zh: '运行已失败。' },
} satisfies Area;
