import { counted } from '../../counted';
import { type Area, withParams } from '../entry';

export const alerts = {
  test_message_sent: { en: 'The test message was sent.', zh: '测试消息已发送。' },
  invalid_channel_url: { en: 'Give an http or https address', zh: '请填写 http 或 https 地址' },
  alert_failure: withParams(
    (p: { subject: string; ending: string; exitCode: number | null; backfill?: string }) =>
      `${p.subject} ${p.ending}${p.exitCode ? ` with exit code ${p.exitCode}` : ''}${p.backfill ? ` in the backfill ${p.backfill}` : ''}`,
    (p) =>
      `${p.subject}${p.backfill ? `在补数 ${p.backfill} 中` : ''}${p.ending}${p.exitCode ? `，退出码 ${p.exitCode}` : ''}`,
  ),
  alert_sla_missed: withParams(
    (p: { subject: string }) => `${p.subject} missed its SLA`,
    (p) => `${p.subject}已超出 SLA`,
  ),
  alert_held_up: withParams(
    (p: { text: string; upstream: string }) => `${p.text}, held up by ${p.upstream}`,
    (p) => `${p.text}，受阻于 ${p.upstream}`,
  ),
  alert_sla_at_risk: withParams(
    (p: { subject: string; deadline: string; upstream?: string }) =>
      `${p.subject} is likely to miss its SLA of ${p.deadline}${p.upstream ? `, mainly because of ${p.upstream}` : ''}`,
    (p) => `${p.subject}可能赶不上承诺时间 ${p.deadline}${p.upstream ? `，主要原因是 ${p.upstream}` : ''}`,
  ),
  alert_blocked: withParams(
    (p: { subject: string; upstream: string }) =>
      `${p.subject} is blocked by ${p.upstream}, which has failed`,
    (p) => `${p.subject}受阻于 ${p.upstream}，后者已失败`,
  ),
  alert_blocked_further_up: withParams(
    (p: { subject: string; upstream: string }) =>
      `${p.subject} is blocked by ${p.upstream}, which waits behind a failure further up`,
    (p) => `${p.subject}受阻于 ${p.upstream}，后者正因更上游的失败而等待`,
  ),
  alert_missing_upstream: withParams(
    (p: { subject: string; upstream: string }) =>
      `${p.subject} waits for ${p.upstream}, which was not being scheduled then`,
    (p) => `${p.subject}正在等待 ${p.upstream}，但后者当时未在调度`,
  ),
  alert_generation: withParams(
    (p: { task: string }) => `The instances of ${p.task} cannot be generated`,
    (p) => `无法生成 ${p.task} 的实例`,
  ),
  alert_no_worker: withParams(
    (p: { pool: string }) => `The pool ${p.pool} has queued work and no worker`,
    (p) => `资源组 ${p.pool} 有待运行的实例，但没有执行节点`,
  ),
  alert_calendar: withParams(
    (p: { calendar: string; until: string }) =>
      `The calendar ${p.calendar} lists no holidays after ${p.until}`,
    (p) => `日历 ${p.calendar} 没有 ${p.until} 之后的节假日`,
  ),
  alert_restore: {
    en: 'The database was restored, and what fell due since its backup is held until an operator runs, marks or drops it',
    zh: '数据库已恢复，备份之后到期的实例已挂起，等待运维人员运行、置成功或丢弃',
  },
  alert_and_others: withParams(
    (p: { text: string; count: number }) => `${p.text} (and ${counted(p.count, 'other instance')})`,
    (p) => `${p.text}（另有 ${p.count} 个实例）`,
  ),
  alert_repeated: withParams(
    (p: { text: string }) => `Again: ${p.text}`,
    (p) => `再次发生：${p.text}`,
  ),
  alert_closed: withParams(
    (p: { text: string }) => `Closed: ${p.text}`,
    (p) => `已关闭：${p.text}`,
  ),
  alert_blocks: withParams(
    (p: { instances: number; tasks: readonly string[]; truncated: boolean }) =>
      `It blocks ${p.truncated ? 'at least ' : ''}${counted(p.instances, 'instance')}${p.tasks.length > 0 ? `, starting with ${p.tasks.join(', ')}` : ''}.`,
    (p) =>
      `它阻塞了${p.truncated ? '至少' : ''} ${p.instances} 个实例${p.tasks.length > 0 ? `，最近的下游是 ${p.tasks.join('、')}` : ''}。`,
  ),
  alert_closed_by: withParams(
    (p: { user: string }) => `${p.user} closed it.`,
    (p) => `已由 ${p.user} 关闭。`,
  ),
  alert_put_right: { en: 'Its cause has been put right.', zh: '问题已解决。' },
  alert_expected_at: withParams(
    (p: { time: string }) => `It is expected to end at ${p.time}.`,
    (p) => `预计 ${p.time} 完成。`,
  ),
  alert_unknown_channel: withParams(
    (p: { name: string }) => `The task notifies "${p.name}", which is no channel.`,
    (p) => `任务指定的渠道“${p.name}”不存在。`,
  ),
  digest_raised: withParams(
    (p: { count: number }) => `${counted(p.count, 'alert')} raised`,
    (p) => `产生 ${p.count} 条告警`,
  ),
  digest_closed: withParams(
    (p: { count: number }) => `${counted(p.count, 'alert')} closed`,
    (p) => `关闭 ${p.count} 条告警`,
  ),
  digest_blocks: withParams(
    (p: { text: string; count: number }) => `${p.text}; it blocks ${p.count}`,
    (p) => `${p.text}；阻塞 ${p.count} 个实例`,
  ),
  digest_more: withParams(
    (p: { count: number }) => `and ${p.count} more`,
    (p) => `另有 ${p.count} 条`,
  ),
  log_ends: { en: 'The log ends:', zh: '日志末尾：' },
  test_title: { en: 'This is a test', zh: '这是一条测试消息' },
  test_line: withParams(
    (p: { user: string; channel: string }) => `${p.user} is trying the channel ${p.channel}.`,
    (p) => `${p.user} 正在测试渠道 ${p.channel}。`,
  ),
  no_such_delivery: withParams(
    (p: { id: number }) => `The project has no delivery ${p.id}.`,
    (p) => `项目中没有编号为 ${p.id} 的发送记录。`,
  ),
  already_delivered: { en: 'It has been delivered already.', zh: '已经送达。' },
  invalid_alert_cursor: {
    en: '`after` must be the `next` of the page before.',
    zh: '`after` 必须是上一页的 `next`。',
  },
  no_such_alert: withParams(
    (p: { id: number }) => `The project has no alert ${p.id}.`,
    (p) => `项目中没有告警 ${p.id}。`,
  ),
  channel_takes_no_secret: withParams(
    (p: { type: string }) => `A channel of type ${p.type} takes no secret.`,
    (p) => `${p.type} 类型的渠道不使用签名密钥。`,
  ),
  channel_takes_no_url: { en: 'A channel of type email takes no URL.', zh: 'email 类型的渠道不使用 URL。' },
  channel_needs_url: withParams(
    (p: { type: string }) => `A channel of type ${p.type} needs a URL.`,
    (p) => `${p.type} 类型的渠道需要 URL。`,
  ),
  too_many_channels: withParams(
    (p: { most: number }) => `A project can have at most ${p.most} channels.`,
    (p) => `一个项目最多 ${p.most} 个渠道。`,
  ),
  no_such_channel: withParams(
    (p: { name: string }) => `The project has no channel "${p.name}".`,
    (p) => `项目中没有渠道“${p.name}”。`,
  ),
  webhook_refused: withParams(
    (p: { status: number; reply: string }) =>
      `refused the message (HTTP ${p.status})${p.reply && `: ${p.reply}`}`,
    (p) => `拒收了消息（HTTP ${p.status}）${p.reply && `：${p.reply}`}`,
  ),
  webhook_silent: withParams(
    (p: { cause: string }) => `gave no answer: ${p.cause}`,
    (p) => `没有响应：${p.cause}`,
  ),
} satisfies Area;
