import { type Area, withParams } from '../entry';

export const operations = {
  no_such_instance: withParams(
    (p: { id: number }) => `There is no instance ${p.id}.`,
    (p) => `没有实例 ${p.id}。`,
  ),
  no_such_attempt: withParams(
    (p: { id: number; number: number }) => `Instance ${p.id} has no attempt ${p.number}.`,
    (p) => `实例 ${p.id} 没有第 ${p.number} 次执行。`,
  ),
  instance_subject: withParams(
    (p: { id: number }) => `Instance ${p.id}`,
    (p) => `实例 ${p.id}`,
  ),
  task_subject: withParams(
    (p: { task: string }) => `Task ${p.task}`,
    (p) => `任务 ${p.task}`,
  ),
  not_in_project: { en: 'It is not in this project.', zh: '不在本项目中。' },
  needs_operator_elsewhere: {
    en: 'This needs the operator role in another project.',
    zh: '需要另一个项目的运维角色。',
  },
  changed_since_preview: { en: 'It has changed since the preview.', zh: '预览之后它已发生变化。' },
  already_paused: { en: 'It is paused already.', zh: '已处于暂停状态。' },
  not_paused: { en: 'It is not paused.', zh: '未处于暂停状态。' },
  not_published: { en: 'The task has not been published.', zh: '任务尚未发布。' },
  is_offline: {
    en: 'The task is offline. Publish it to schedule it again.',
    zh: '任务已下线，重新发布后才会调度。',
  },
  has_downstream: {
    en: 'Tasks that are online depend on it. Take it offline with its downstream.',
    zh: '仍有在线任务依赖它，请选择含下游下线。',
  },
  is_step: {
    en: 'It is a step of a workflow. Act on the run, or rerun the run from this step.',
    zh: '这是工作流的步骤。请操作整个实例，或从此步骤重跑。',
  },
  not_ended: { en: 'Only an instance that has ended can be rerun.', zh: '只有已结束的实例才能重跑。' },
  rerun_never: { en: 'Its rerun mode is "never".', zh: '其重跑属性为“不可重跑”。' },
  rerun_on_failure: {
    en: 'It succeeded, and its rerun mode is "on_failure".',
    zh: '已运行成功，且重跑属性为“仅失败后可重跑”。',
  },
  left_skipped: {
    en: 'It was skipped, so it used no old data. Rerun it by itself if it should run.',
    zh: '它已被跳过，没有使用旧数据。如需运行，请单独重跑。',
  },
  not_active: {
    en: 'Only a running, queued or retrying instance, or one that waits for data, can be killed.',
    zh: '只有运行中、等待资源、等待重跑或等待数据的实例才能终止。',
  },
  already_killed: { en: 'It is being killed already.', zh: '正在终止中。' },
  not_failed: {
    en: 'Only a failed instance, or one held after a restore, can be marked as succeeded.',
    zh: '只有失败的实例，或恢复备份后挂起的实例，才能置成功。',
  },
  not_succeeded: {
    en: 'Only a succeeded instance can be marked as failed.',
    zh: '只有成功的实例才能置失败。',
  },
  not_waiting: {
    en: 'Only an instance that is waiting to start can have a dependency waived.',
    zh: '只有等待开始的实例才能解除依赖。',
  },
  nothing_to_waive: { en: 'It is not waiting for such an upstream.', zh: '它没有在等待这样的上游。' },
  not_held: {
    en: 'Only an instance that is held after a restore can be dropped.',
    zh: '只有恢复备份后挂起的实例才能丢弃。',
  },
  cause_schedule: { en: 'By its schedule', zh: '按计划调度' },
  cause_upstream: { en: 'An upstream changed', zh: '上游状态变化' },
  cause_claim: { en: 'A worker took it', zh: '执行节点已领取' },
  cause_result: { en: 'The attempt ended', zh: '执行结束' },
  cause_lease_expired: { en: 'Its worker stopped answering', zh: '执行节点无响应' },
  cause_sla: { en: 'Its SLA passed', zh: '已过 SLA 时间' },
  cause_publish: { en: 'The task was published', zh: '任务发布' },
  cause_calendar: { en: 'Its calendar changed', zh: '日历变更' },
  cause_run_now: { en: 'Run now', zh: '立即运行' },
  cause_backfill: { en: 'By a backfill', zh: '补数' },
  cause_task_pause: { en: 'The task was paused', zh: '任务暂停' },
  cause_task_start: { en: 'The task was started', zh: '任务启动' },
  cause_task_offline: { en: 'The task was taken offline', zh: '任务下线' },
  cause_rerun: { en: 'Rerun', zh: '重跑' },
  cause_pause: { en: 'Paused', zh: '暂停' },
  cause_resume: { en: 'Resumed', zh: '恢复' },
  cause_kill: { en: 'Killed', zh: '终止' },
  cause_mark_success: { en: 'Marked as succeeded', zh: '置成功' },
  cause_mark_failed: { en: 'Marked as failed', zh: '置失败' },
  cause_waive: { en: 'A dependency was waived', zh: '解除依赖' },
  cause_drop: { en: 'Dropped', zh: '丢弃' },
  rolled_back_to: withParams(
    (p: { version: number }) => `Rolled back to version ${p.version}`,
    (p) => `回滚到版本 ${p.version}`,
  ),
  required_in_instance: withParams(
    (p: { id: number }) => `require> in instance ${p.id}`,
    (p) => `由实例 ${p.id} 中的 require> 触发`,
  ),
  cause_restore: { en: 'Held after a restore', zh: '从备份恢复后挂起' },
  preview_outdated: {
    en: 'Nothing was done: what this would do has changed since the preview.',
    zh: '未执行任何操作：预览之后，此操作的影响已发生变化。',
  },
  filter_matches_too_many: withParams(
    (p: { most: number; noun: 'instances' | 'tasks' }) =>
      `The filter matches more than ${p.most} ${p.noun}. Narrow it.`,
    (p) => `筛选条件匹配了超过 ${p.most} 个${p.noun === 'tasks' ? '任务' : '实例'}，请缩小范围。`,
  ),
  rerun_too_large: withParams(
    (p: { most: number }) => `This reaches more than ${p.most} instances. Choose fewer.`,
    (p) => `此操作涉及超过 ${p.most} 个实例，请减少选择。`,
  ),
  step_rerun_needs_run: {
    en: 'A rerun from a step must include the run itself.',
    zh: '从某个步骤重跑时，必须包含该实例本身。',
  },
  no_such_step: withParams(
    (p: { id: number; step: number }) => `Instance ${p.id} has no step ${p.step} to rerun from.`,
    (p) => `实例 ${p.id} 没有可供重跑的步骤 ${p.step}。`,
  ),
} satisfies Area;
