import { counted } from '../../counted';
import { type Area, withParams } from '../entry';
import { type Heading, HEADINGS } from '../headings';

export const cliReports = {
  heading: withParams(
    (p: { name: Heading }) => p.name,
    (p) => HEADINGS[p.name.toLowerCase() as Heading],
  ),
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
  change_new: { en: 'new', zh: '新增' },
  change_changed: { en: 'changed', zh: '已修改' },
  change_in_effect: { en: 'put into effect', zh: '已生效' },
  change_back_online: { en: 'back online', zh: '重新上线' },
  change_offline: { en: 'taken offline', zh: '已下线' },
  change_unchanged: { en: 'unchanged', zh: '未改变' },
  change_count: withParams(
    (p: { count: number; change: string }) => `${p.count} ${p.change}`,
    (p) => `${p.count} 个${p.change}`,
  ),
  change_counts: withParams(
    (p: { counts: readonly string[] }) => `Tasks: ${p.counts.join(', ')}.`,
    (p) => `任务：${p.counts.join('、')}。`,
  ),
  change_heading: withParams(
    (p: { task: string; change: string; version: number; effective: 'next_day' | 'immediate' }) =>
      `${p.task}: ${p.change}, version ${p.version}, effective ${p.effective}`,
    (p) =>
      `${p.task}：${p.change}，版本 ${p.version}，${p.effective === 'next_day' ? '次日生效' : '发布后立刻生效'}`,
  ),
  changed_files: withParams(
    (p: { files: string }) => `Changed files: ${p.files}`,
    (p) => `已修改的文件：${p.files}`,
  ),
  only_files_changed: withParams(
    (p: { tasks: string }) => `Only the files changed: ${p.tasks}`,
    (p) => `仅文件有变化：${p.tasks}`,
  ),
  instances_updated: withParams(
    (p: { count: number }) => `${counted(p.count, 'instance')} updated`,
    (p) => `更新 ${p.count} 个实例`,
  ),
  instances_changed: withParams(
    (p: { count: number; effect: 'added' | 'updated' | 'removed'; first: string }) =>
      `${counted(p.count, 'instance')} ${p.effect}, from ${p.first}`,
    (p) =>
      `${{ added: '新增', updated: '更新', removed: '移除' }[p.effect]} ${p.count} 个实例，自 ${p.first} 起`,
  ),
  keep_old_code: withParams(
    (p: { count: number }) =>
      `${counted(p.count, 'instance')} today would keep the old code; --immediate updates them.`,
    (p) => `今天有 ${p.count} 个实例将沿用旧代码，加 --immediate 即可更新。`,
  ),
  more_changes: withParams(
    (p: { count: number }) => `... and ${counted(p.count, 'more task')}; --dry-run --json lists them all.`,
    (p) => `……另有 ${p.count} 个任务，--dry-run --json 可列出全部。`,
  ),
  its_files_changed: { en: 'Its files have changed.', zh: '其文件已修改。' },
  would_wait_on_missing: withParams(
    (p: { count: number; task: string; upstream: string }) =>
      `${counted(p.count, 'instance')} of ${p.task} would wait on missing slots of ${p.upstream}, until those are backfilled or waived.`,
    (p) => `${p.task} 有 ${p.count} 个实例将等待 ${p.upstream} 缺失的实例，直到补数或解除依赖。`,
  ),
  missed_slots_run: withParams(
    (p: { count: number }) => `${counted(p.count, 'missed slot')} would run; --skip-missed leaves them out.`,
    (p) => `将运行 ${p.count} 个错过的计划时间，加 --skip-missed 可略过。`,
  ),
  ask_publish: { en: 'Publish?', zh: '是否发布？' },
  published: { en: 'Published.', zh: '已发布。' },
  nothing_to_publish: { en: 'Nothing to publish.', zh: '没有需要发布的内容。' },
  files_written: withParams(
    (p: { count: number; folder: string }) => `Wrote ${counted(p.count, 'file')} to ${p.folder}.`,
    (p) => `已将 ${p.count} 个文件写入 ${p.folder}。`,
  ),
  no_problems: withParams(
    (p: { count: number }) => `${counted(p.count, 'task')}, no problems.`,
    (p) => `${p.count} 个任务，没有问题。`,
  ),
  upstream_slots: withParams(
    (p: { task: string; count: number; first: string; missing: number }) =>
      `${p.task} ${p.count === 1 ? 'at' : `${p.count} times from`} ${p.first}${p.missing > 0 ? ` (${p.missing} missing)` : ''}`,
    (p) =>
      `${p.task} ${p.count === 1 ? p.first : `自 ${p.first} 起 ${p.count} 次`}${p.missing > 0 ? `（缺失 ${p.missing} 个）` : ''}`,
  ),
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
  more_alerts: { en: 'There are more. Raise --limit to see them.', zh: '还有更多，调大 --limit 即可查看。' },
  open_alerts: withParams(
    (p: { project: string; count: number }) => `${p.project} has ${counted(p.count, 'open alert')}.`,
    (p) => `${p.project} 有 ${p.count} 条未关闭的告警。`,
  ),
  ask_close_all: { en: 'Close them all?', zh: '是否全部关闭？' },
  alerts_closed: withParams(
    (p: { count: number }) => `Closed ${p.count}.`,
    (p) => `已关闭 ${p.count} 条。`,
  ),
  delivery_retried: { en: 'It is being tried again.', zh: '正在重试。' },
  channel_set: withParams(
    (p: { name: string }) => `Set. Try it with "daywheel channel test ${p.name}".`,
    (p) => `已设置。可用“daywheel channel test ${p.name}”测试。`,
  ),
  ask_remove_channel: withParams(
    (p: { name: string }) => `Remove the channel ${p.name}, and whatever has not been delivered to it?`,
    (p) => `移除渠道 ${p.name} 及尚未送达的消息？`,
  ),
  removed: withParams(
    (p: { name: string }) => `Removed ${p.name}.`,
    (p) => `已移除 ${p.name}。`,
  ),
  connection_set: withParams(
    (p: { name: string }) => `Set. Try it with "daywheel connection test ${p.name}".`,
    (p) => `已设置。可用“daywheel connection test ${p.name}”测试。`,
  ),
  channels_need_connection: withParams(
    (p: { channels: readonly string[] }) =>
      `These alert channels cannot send without it: ${p.channels.join(', ')}.`,
    (p) => `没有它，以下告警渠道将无法发送：${p.channels.join('、')}。`,
  ),
  ask_remove_connection: withParams(
    (p: { name: string }) => `Remove the connection ${p.name}? Tasks that use it will fail.`,
    (p) => `移除连接 ${p.name}？使用它的任务将会失败。`,
  ),
  secret_set: withParams(
    (p: { reference: string }) => `Set. Tasks get it as ${p.reference}.`,
    (p) => `已设置。任务可通过 ${p.reference} 使用它。`,
  ),
  ask_remove_secret: withParams(
    (p: { name: string }) => `Remove the secret ${p.name}? Tasks that use it will fail.`,
    (p) => `移除密钥 ${p.name}？使用它的任务将会失败。`,
  ),
  ask_start_backfill: { en: 'Start this backfill?', zh: '是否开始补数？' },
  backfill_started: withParams(
    (p: { id: number; count: number }) => `Started backfill ${p.id}, of ${counted(p.count, 'instance')}.`,
    (p) => `已开始补数任务 ${p.id}，共 ${p.count} 个实例。`,
  ),
  would_touch: withParams(
    (p: { count: number }) => `It would touch ${counted(p.count, 'instance')}. Nothing was changed.`,
    (p) => `将影响 ${p.count} 个实例。未做任何更改。`,
  ),
  left_out_succeeded: withParams(
    (p: { count: number }) => `Left out, as succeeded: ${counted(p.count, 'slot')}.`,
    (p) => `已成功，因此略过：${p.count} 个计划时间。`,
  ),
  range_empty: { en: 'The range is empty: there is no slot to run.', zh: '范围为空：没有可运行的计划时间。' },
  backfill_size: withParams(
    (p: { instances: number; days: number; future: number }) =>
      `${counted(p.instances, 'instance')} on ${counted(p.days, 'day')}${p.future > 0 ? `, ${p.future} of them in the future` : ''}.`,
    (p) => `${p.days} 天共 ${p.instances} 个实例${p.future > 0 ? `，其中 ${p.future} 个在未来` : ''}。`,
  ),
  slots_without_success: withParams(
    (p: { count: number; project: string; task: string; first: string }) =>
      `${counted(p.count, 'slot')} of ${p.project}/${p.task} with no success, from ${p.first}`,
    (p) => `${p.project}/${p.task} 自 ${p.first} 起有 ${p.count} 个计划时间尚未成功`,
  ),
  upstream_awaited: withParams(
    (p: { slots: string }) => `Waited for: ${p.slots}. --ignore-upstreams runs without them.`,
    (p) => `将等待：${p.slots}。加 --ignore-upstreams 可不等待。`,
  ),
  upstream_not_awaited: withParams(
    (p: { slots: string }) => `Not waited for: ${p.slots}.`,
    (p) => `不等待：${p.slots}。`,
  ),
  count_failed: withParams(
    (p: { count: number }) => `${p.count} failed`,
    (p) => `${p.count} 个失败`,
  ),
  count_dropped: withParams(
    (p: { count: number }) => `${p.count} dropped`,
    (p) => `${p.count} 个已丢弃`,
  ),
  failures_barred: withParams(
    (p: { count: number }) =>
      `${counted(p.count, 'failed instance')} cannot be rerun: the rerun mode is never.`,
    (p) => `${p.count} 个失败的实例不可重跑：其重跑属性为 never。`,
  ),
  failures_outdated: withParams(
    (p: { count: number }) => `A newer version exists for ${counted(p.count, 'failed instance')}.`,
    (p) => `${p.count} 个失败的实例有较新版本。`,
  ),
  rerun_failures_hint: withParams(
    (p: { command: string }) => `To rerun the failures: ${p.command}`,
    (p) => `重跑失败的实例：${p.command}`,
  ),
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
  more_instances: {
    en: 'There are more: give --limit, or a filter.',
    zh: '还有更多：请指定 --limit 或筛选条件。',
  },
  version_not_latest: withParams(
    (p: { version: string; latest: number }) => `${p.version} (version ${p.latest} is the latest)`,
    (p) => `${p.version}（最新为版本 ${p.latest}）`,
  ),
  nothing_to_wait_for: { en: 'nothing to wait for', zh: '无需等待' },
  slots_met: withParams(
    (p: { met: number; total: number; missing: number }) =>
      `${p.met} of ${p.total} met${p.missing > 0 ? `, ${p.missing} missing` : ''}`,
    (p) => `${p.total} 个中已满足 ${p.met} 个${p.missing > 0 ? `，缺失 ${p.missing} 个` : ''}`,
  ),
  instance_started: withParams(
    (p: { id: number; task: string }) => `Started instance ${p.id} of ${p.task}.`,
    (p) => `已启动 ${p.task} 的实例 ${p.id}。`,
  ),
  instance_ended: withParams(
    (p: { id: number; state: string; cause?: string }) =>
      `Instance ${p.id} ${p.state}${p.cause ? `: ${p.cause}` : '.'}`,
    (p) => `实例 ${p.id} 的状态为 ${p.state}${p.cause ? `：${p.cause}` : '。'}`,
  ),
  on_demand: { en: 'on demand', zh: '手动触发' },
  schedule_ended: { en: 'schedule ended', zh: '调度已到期' },
  current_version: withParams(
    (p: { version: number }) => `${p.version} (current)`,
    (p) => `${p.version}（当前）`,
  ),
  role_runs_code: withParams(
    (p: { role: string; user: string; project: string }) =>
      `With the ${p.role} role, ${p.user} can run any code on the workers, with the secrets of ${p.project}.`,
    (p) => `拥有 ${p.role} 角色后，${p.user} 可以在执行节点上运行任意代码，并使用 ${p.project} 的密钥。`,
  ),
  ask_grant: { en: 'Grant it?', zh: '是否授予？' },
  role_granted: withParams(
    (p: { user: string; role: string; project: string }) => `${p.user} is now ${p.role} in ${p.project}.`,
    (p) => `${p.user} 在 ${p.project} 中的角色现为 ${p.role}。`,
  ),
  member_removed: withParams(
    (p: { user: string; project: string }) => `${p.user} is no longer a member of ${p.project}.`,
    (p) => `${p.user} 已不再是 ${p.project} 的成员。`,
  ),
  token_revoked: withParams(
    (p: { id: number }) => `Token ${p.id} is revoked.`,
    (p) => `令牌 ${p.id} 已吊销。`,
  ),
  user_added: withParams(
    (p: { user: string }) => `Added ${p.user}.`,
    (p) => `已添加 ${p.user}。`,
  ),
  password_reset: withParams(
    (p: { user: string }) => `${p.user} has a new password.`,
    (p) => `${p.user} 的密码已重置。`,
  ),
  password_shown_once: withParams(
    (p: { password: string }) => `Password, shown this once: ${p.password}`,
    (p) => `密码仅显示这一次：${p.password}`,
  ),
} satisfies Area;
