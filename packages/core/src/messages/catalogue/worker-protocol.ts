import { type Area, withParams } from '../entry';

export const workerProtocol = {
  worker_token_unknown: {
    en: 'The server does not know this worker token. Make one with "daywheel worker-token create --pool NAME".',
    zh: '服务器不认识这个执行节点令牌。请用“daywheel worker-token create --pool 名称”创建一个。',
  },
  worker_token_revoked: {
    en: 'This worker token was revoked. Make another with "daywheel worker-token create --pool NAME".',
    zh: '这个执行节点令牌已被吊销。请用“daywheel worker-token create --pool 名称”重新创建。',
  },
  worker_token_other_pool: withParams(
    (p: { pool: string; asked: string }) => `This worker token is for the pool ${p.pool}, not ${p.asked}.`,
    (p) => `这个执行节点令牌属于资源池 ${p.pool}，而不是 ${p.asked}。`,
  ),
  worker_token_too_short: withParams(
    (p: { least: number }) => `A worker token has at least ${p.least} characters.`,
    (p) => `执行节点令牌至少要有 ${p.least} 个字符。`,
  ),
  worker_version_differs: withParams(
    (p: { worker: string; server: string }) =>
      `This worker speaks version ${p.worker} of the workers' protocol, and the server version ${p.server}. Run the same release of Daywheel on both.`,
    (p) =>
      `这个执行节点使用第 ${p.worker} 版协议，而服务器使用第 ${p.server} 版。请在两端运行同一版本的 Daywheel。`,
  ),
  worker_needs_url: {
    en: 'A worker needs DAYWHEEL_URL and DAYWHEEL_WORKER_TOKEN, or a running "daywheel start" to join. It does not use DATABASE_URL.',
    zh: '执行节点需要 DAYWHEEL_URL 和 DAYWHEEL_WORKER_TOKEN，或者一个正在运行的“daywheel start”。它不使用 DATABASE_URL。',
  },
  worker_token_hint: {
    en: 'Make one with "daywheel worker-token create --pool NAME".',
    zh: '请用“daywheel worker-token create --pool 名称”创建一个。',
  },
  address_takes_no_workers: withParams(
    (p: { url: string; status: number }) =>
      `${p.url} takes no workers (HTTP ${p.status}). It is not a server of this release, or a proxy on the way does not pass WebSocket connections.`,
    (p) =>
      `${p.url} 不接受执行节点（HTTP ${p.status}）。它不是这个版本的服务器，或者途中的代理不转发 WebSocket 连接。`,
  ),
  setting_not_a_lease: withParams(
    (p: { value: string }) => `"${p.value}" is not a time from 20s to 1d.`,
    (p) => `“${p.value}”不是 20s 到 1d 之间的时长。`,
  ),
  worker_did_not_start: {
    en: 'The worker ended before it was ready.',
    zh: '执行节点在就绪之前退出了。',
  },
  the_worker: { en: 'The worker', zh: '执行节点' },
  worker_given_up: {
    en: 'The servers have given this worker up.',
    zh: '服务器已放弃这个执行节点。',
  },
  worker_connection_stale: {
    en: 'This connection no longer speaks for its worker.',
    zh: '这个连接已不再代表它的执行节点。',
  },
  worker_has_not_joined: { en: 'The worker has not joined yet.', zh: '执行节点尚未加入。' },
  worker_has_joined: { en: 'The worker has joined already.', zh: '执行节点已经加入。' },
  worker_call_unreadable: withParams(
    (p: { name: string }) => `The server cannot read the worker's call ${p.name}.`,
    (p) => `服务器无法解析执行节点的调用 ${p.name}。`,
  ),
  attempt_not_held: {
    en: 'This worker does not hold that attempt.',
    zh: '这个执行节点并未持有该次执行。',
  },
  server_connection_lost: {
    en: 'The connection to the server was lost.',
    zh: '与服务器的连接已断开。',
  },
  attempt_result_lost: {
    en: 'The attempt ended, but the database has lost its result.',
    zh: '本次执行已结束，但数据库丢失了它的结果。',
  },
  waiting_for_attempts: withParams(
    (p: { attempts: string[]; more: number }) =>
      `Waiting for ${p.attempts.join(', ')}${p.more > 0 ? ` and ${p.more} more` : ''} to end. Ctrl-C or another signal kills ${p.attempts.length > 1 ? 'them' : 'it'}.`,
    (p) =>
      `正在等待 ${p.attempts.join('、')}${p.more > 0 ? ` 以及另外 ${p.more} 个` : ''}结束。按 Ctrl-C 或再发一次信号将终止它们。`,
  ),
  task_and_instance: withParams(
    (p: { task: string; id: number }) => `${p.task} (instance ${p.id})`,
    (p) => `${p.task}（实例 ${p.id}）`,
  ),
  drain_ends_in: withParams(
    (p: { limit: string }) => `They are killed in ${p.limit} at the latest.`,
    (p) => `最迟在 ${p.limit} 后终止。`,
  ),
} satisfies Area;
