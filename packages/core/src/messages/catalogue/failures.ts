import { type Area, withParams } from '../entry';

export const failures = {
  worker_was_lost: withParams(
    (p: { host: string }) => `The worker on ${p.host} was lost.`,
    (p) => `${p.host} 上的执行节点已失联。`,
  ),
  run_timed_out: withParams(
    (p: { timeout: string }) => `The run took longer than ${p.timeout}.`,
    (p) => `运行时长超过了 ${p.timeout}。`,
  ),
  within_step: withParams(
    (p: { step: string; message: string }) => `${p.step}${p.message}`,
    (p) => `${p.step}${p.message}`,
  ),
  cannot_connect: withParams(
    (p: { host: string; port: number }) => `Could not connect to ${p.host}:${p.port}`,
    (p) => `无法连接 ${p.host}:${p.port}`,
  ),
  request_failed: withParams(
    (p: { host: string; proxy?: string }) =>
      `The request to ${p.host}${p.proxy ? ` through the proxy ${p.proxy}` : ''} failed`,
    (p) => `${p.proxy ? `经代理 ${p.proxy} ` : ''}发往 ${p.host} 的请求失败`,
  ),
  response_broke_off: withParams(
    (p: { bytes: number }) => `The response broke off after ${p.bytes} bytes`,
    (p) => `响应在 ${p.bytes} 字节后中断`,
  ),
  mail_partly_refused: withParams(
    (p: { recipients: readonly string[] }) =>
      `The mail server refused ${p.recipients.join(', ')}; the others got it.`,
    (p) => `邮件服务器拒收了 ${p.recipients.join('、')}，其他收件人已收到。`,
  ),
} satisfies Area;
