import { counted } from '../../counted';
import { type Area, withParams } from '../entry';

export const cliAlerts = {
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
} satisfies Area;
