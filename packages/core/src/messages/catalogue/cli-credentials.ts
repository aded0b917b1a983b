import { type Area, withParams } from '../entry';

export const cliCredentials = {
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
} satisfies Area;
