import { counted } from '../../counted';
import { type Area, withParams } from '../entry';

export const pools = {
  no_such_worker: withParams(
    (p: { id: number }) => `There is no worker ${p.id}. It may have stopped.`,
    (p) => `没有执行节点 ${p.id}，它可能已经停止。`,
  ),
  no_such_worker_token: withParams(
    (p: { id: number }) => `There is no worker token ${p.id}. It may have been revoked.`,
    (p) => `没有执行节点令牌 ${p.id}，它可能已被吊销。`,
  ),
  worker_is_revoked: withParams(
    (p: { id: number }) => `The token of worker ${p.id} has been revoked. Start it again with another token.`,
    (p) => `执行节点 ${p.id} 的令牌已被吊销。请用其他令牌重新启动它。`,
  ),
  worker_is_stopping: withParams(
    (p: { id: number }) => `Worker ${p.id} is shutting down. Start it again when it has stopped.`,
    (p) => `执行节点 ${p.id} 正在关闭。请在它停止后重新启动。`,
  ),
  worker_waits_for: withParams(
    (p: { id: number; running: number }) => `Worker ${p.id} still runs ${counted(p.running, 'attempt')}.`,
    (p) => `执行节点 ${p.id} 上还有 ${p.running} 次执行未结束。`,
  ),
  worker_token_in_use: withParams(
    (p: { hosts: string[]; running: number }) =>
      `This stops ${counted(p.hosts.length, 'worker')} (${p.hosts.join(', ')}) at once${
        p.running > 0
          ? `, and kills ${counted(p.running, 'attempt')} under way. Reruns wait for the workers' leases to run out. Drain the workers first to let their attempts end.`
          : '. Nothing is running there now.'
      }`,
    (p) =>
      `这会立即停止 ${p.hosts.length} 个执行节点（${p.hosts.join('、')}）${
        p.running > 0
          ? `，并终止 ${p.running} 次进行中的执行。重跑要等到执行节点的租约到期。若要等这些执行结束，请先排空执行节点。`
          : '。目前其上没有执行。'
      }`,
  ),
  worker_token_unused: {
    en: 'No worker uses it now, and none can be started with it afterwards.',
    zh: '目前没有执行节点使用它，吊销后也不能再用它启动执行节点。',
  },
  ask_revoke_worker_token: { en: 'Revoke the token?', zh: '吊销该令牌？' },
  expected_project_names: {
    en: 'Expected the names of projects, with commas between them.',
    zh: '应为项目名称，以逗号分隔。',
  },
  pool_setting_missing: { en: 'Give limit, reservedFor or both.', zh: '请提供 limit、reservedFor 或两者。' },
  pool_is_reserved: withParams(
    (p: { pool: string }) =>
      `The pool ${p.pool} is reserved for other projects. Choose another pool, or ask a site administrator to add this project to it.`,
    (p) => `资源组“${p.pool}”已预留给其他项目。请改用其他资源组，或请站点管理员把本项目加入其中。`,
  ),
  finding_pool_reserved: withParams(
    (p: { pool: string }) => `cannot run in the pool ${p.pool}, which is reserved for other projects`,
    (p) => `无法在资源组“${p.pool}”中运行，该资源组已预留给其他项目`,
  ),
  finding_project_limit: withParams(
    (p: { limit: number }) =>
      `is queued, and its project is at its limit of ${counted(p.limit, 'attempt')} at once`,
    (p) => `已就绪，但所在项目已达并发上限 ${p.limit}`,
  ),
  finding_worker_silent: withParams(
    (p: { worker: string; since: string; until: string }) =>
      `is held by the worker on ${p.worker}, which has been silent since ${p.since} and will be given up at ${p.until}`,
    (p) => `所在的执行节点 ${p.worker} 自 ${p.since} 起无响应，将于 ${p.until} 被放弃`,
  ),
  forecast_pool_reserved: {
    en: 'is in a pool that is reserved for other projects',
    zh: '所在资源组已预留给其他项目',
  },
  forecast_project_limit: { en: 'is in a project whose limit is 0', zh: '所在项目的并发上限为 0' },
} satisfies Area;
