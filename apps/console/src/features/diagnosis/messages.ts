import type { FindingKind } from '@daywheel/core/api/diagnosis';
import { defineMessages, formatCount, plural } from '../../i18n/messages';

/** A finding's fields, written out. */
interface Facts {
  count: number;
  failures: number;
  deadline: string;
  since: string;
  until: string;
  pool: string;
  limit: number;
}

/** What follows the name of the instance. */
type Predicates = Record<FindingKind, (facts: Facts) => string>;

const english: Predicates = {
  failed: () => 'failed.',
  failing: ({ failures, until }) =>
    `has failed ${failures === 1 ? 'once' : `${failures} times`}, and ${until ? `is tried again at ${until}` : 'is being tried again'}.`,
  late: ({ deadline }) => `has missed its deadline of ${deadline}, and has yet to finish.`,
  stalled: () =>
    'is over five minutes overdue, and nothing has taken it up. See the logs of the server and the workers.',
  generation_failed: ({ until }) =>
    `cannot have its instances created${until && `; the next try is at ${until}`}.`,
  skipped: () => 'was skipped.',
  missing: () => 'is missing: the task was not being scheduled at that time.',
  not_generated: ({ until }) => `has not been created yet${until && `; that is due at ${until}`}.`,
  held: () => 'is held after a restore: it may have run since the backup.',
  task_paused: () => 'is paused, because its task is.',
  paused: () => 'is paused.',
  no_worker: ({ pool }) => `is ready, but the pool “${pool}” has no worker.`,
  not_isolated: ({ pool }) =>
    `is ready, but the workers of the pool “${pool}” cannot isolate it. Without --isolation none, they run only what a site administrator published.`,
  pool_full: ({ pool, limit }) => `is ready, but the pool “${pool}” is at its limit of ${limit}.`,
  workers_busy: ({ pool, limit }) =>
    `is ready, but the workers of the pool “${pool}” are busy (${plural(limit, 'slot')}).`,
  max_active: ({ limit }) => `is ready, but its task may have only ${plural(limit, 'instance')} under way.`,
  slot_busy: () => 'waits for another run of the same slot to end.',
  backfill_paused: () => 'belongs to a backfill that is paused.',
  backfill_lane: () => 'waits for its turn in the backfill.',
  rerun_delay: ({ until }) => `failed, and will be rerun automatically at ${until}.`,
  plan_time: () => 'waits for its plan time.',
  starting: () => 'is about to start.',
  running: ({ since }) => `has been running since ${since}.`,
  upstream: ({ count }) => `waits for ${plural(count, 'upstream instance')}.`,
  hidden: () => 'has not succeeded. It is in a project that you may not see.',
};

const chinese: Predicates = {
  failed: () => '运行失败。',
  failing: ({ failures, until }) =>
    `已失败 ${failures} 次，${until ? `将于 ${until} 自动重跑` : '正在自动重跑'}。`,
  late: ({ deadline }) => `已超过承诺时间 ${deadline}，仍未完成。`,
  stalled: () => '已逾期五分钟以上，仍未被调度或领取，请查看服务端和执行节点的日志。',
  generation_failed: ({ until }) => `无法生成实例${until && `，将于 ${until} 重试`}。`,
  skipped: () => '已跳过。',
  missing: () => '缺失：当时该任务未在调度。',
  not_generated: ({ until }) => `尚未生成${until && `，预计 ${until} 生成`}。`,
  held: () => '在恢复备份后挂起：它可能在备份之后已经运行过。',
  task_paused: () => '已随任务暂停。',
  paused: () => '已暂停。',
  no_worker: ({ pool }) => `已就绪，但资源组“${pool}”没有执行节点。`,
  not_isolated: ({ pool }) =>
    `已就绪，但资源组“${pool}”的执行节点无法隔离任务。除非以 --isolation none 启动，它们只运行站点管理员发布的任务。`,
  pool_full: ({ pool, limit }) => `已就绪，但资源组“${pool}”已达并发上限 ${limit}。`,
  workers_busy: ({ pool, limit }) => `已就绪，但资源组“${pool}”的 ${limit} 个槽位都在使用中。`,
  max_active: ({ limit }) => `已就绪，但该任务最多同时运行 ${limit} 个实例。`,
  slot_busy: () => '正在等待同一计划时间的另一个实例结束。',
  backfill_paused: () => '所属的补数任务已暂停。',
  backfill_lane: () => '正在补数任务中排队。',
  rerun_delay: ({ until }) => `运行失败，将于 ${until} 自动重跑。`,
  plan_time: () => '还未到计划时间。',
  starting: () => '即将开始运行。',
  running: ({ since }) => `自 ${since} 起运行中。`,
  upstream: ({ count }) => `正在等待 ${formatCount(count)} 个上游实例。`,
  hidden: () => '尚未成功，你无权查看其所在的项目。',
};

export const useMessages = defineMessages({
  en: {
    diagnosis: 'Diagnosis',
    it: 'It ',
    says: english,
    endedFor: {
      exit_code: 'failed.',
      error: 'failed with an error.',
      timeout: 'ran past its timeout, and was killed.',
      wait_timeout: 'waited too long to start, and gave up.',
      killed: 'was killed.',
      worker_lost: 'failed, because its worker stopped answering.',
      sla: 'failed, because it missed its SLA.',
      marked: 'was marked as failed.',
      overtime: 'was skipped, because an earlier run was still going.',
      delayed: 'was skipped, because it was too late to start.',
      offline: 'was skipped, because its task went offline.',
      dropped: 'was dropped before it started.',
    },
    by: (actor: string) => `By ${actor}.`,
    alike: (count: number, last: string) =>
      `The same for ${formatCount(count)} more${last && `, up to ${last}`}.`,
    showMore: (count: number) => `Show ${formatCount(count)} more`,
    earliest: 'Starting with',
    holders: 'Under way:',
    awaits: 'Behind:',
    pastDeadline: (time: string) => `It has missed its deadline of ${time}.`,
    nearest: 'Next in line:',
    levelsUp: (depth: number) => `${plural(depth, 'level')} up, through`,
    rootCauses: (total: number, shown: number, truncated: boolean) =>
      total > shown || truncated
        ? `Root causes: ${shown} of ${truncated ? 'at least ' : ''}${formatCount(total)}`
        : `Root cause${total === 1 ? '' : 's'}`,
    timesOutAt: (time: string) => `It fails if it has not started by ${time}.`,
    skipsAt: (time: string) => `It is skipped if it has not started by ${time}.`,
    holdsUp: (instances: number, tasks: number, truncated: boolean) =>
      `Holds up ${truncated ? 'over ' : ''}${plural(instances, 'instance')} of ${plural(tasks, 'task')}`,
    gaveUp: (count: number) => `${formatCount(count)} gave up waiting`,
    late: (count: number) => `${plural(count, 'deadline')} missed`,
    nextDeadline: (time: string) => `next SLA ${time}`,
    nextTimeout: (time: string) => `first wait timeout ${time}`,
    startTask: 'Start the task',
    backfill: 'Backfill',
    openBackfill: 'Open the backfill',
    raiseLimit: 'Change the limit',
    startWorker: 'Start a worker',
    runOnMachine: 'Run this on the machine that should do the work',
  },
  zh: {
    diagnosis: '运行诊断',
    it: '该实例',
    says: chinese,
    endedFor: {
      exit_code: '运行失败。',
      error: '运行出错。',
      timeout: '运行超时，已被终止。',
      wait_timeout: '超过调度等待时长仍未开始，已失败。',
      killed: '已被终止。',
      worker_lost: '因执行节点失联而失败。',
      sla: '因超出 SLA 而失败。',
      marked: '已被置为失败。',
      overtime: '因上一实例尚未结束而跳过。',
      delayed: '因延迟过久而跳过。',
      offline: '因任务下线而跳过。',
      dropped: '在开始前被丢弃。',
    },
    by: (actor) => `操作人：${actor}。`,
    alike: (count, last) => `另有 ${formatCount(count)} 个相同情况${last && `，直到 ${last}`}。`,
    showMore: (count) => `再显示 ${formatCount(count)} 个`,
    earliest: '其中最早的是',
    holders: '占用中：',
    awaits: '未完成的上游：',
    pastDeadline: (time) => `已超过承诺时间 ${time}。`,
    nearest: '最近的下游：',
    levelsUp: (depth) => `位于上游第 ${depth} 层，经由`,
    rootCauses: (total, shown, truncated) =>
      total > shown || truncated
        ? `根本原因：${truncated ? '至少' : '共'} ${formatCount(total)} 个，显示 ${shown} 个`
        : '根本原因',
    timesOutAt: (time) => `若到 ${time} 仍未开始，将因等待超时而失败。`,
    skipsAt: (time) => `若到 ${time} 仍未开始，将被跳过。`,
    holdsUp: (instances, tasks, truncated) =>
      `阻塞 ${formatCount(tasks)} 个任务的${truncated ? '超过' : ''} ${formatCount(instances)} 个实例`,
    gaveUp: (count) => `${formatCount(count)} 个已等待超时`,
    late: (count) => `${formatCount(count)} 个已超过承诺时间`,
    nextDeadline: (time) => `最近的 SLA ${time}`,
    nextTimeout: (time) => `最早 ${time} 等待超时`,
    startTask: '启动任务',
    backfill: '补数',
    openBackfill: '查看补数任务',
    raiseLimit: '调整上限',
    startWorker: '启动执行节点',
    runOnMachine: '在要执行任务的机器上运行',
  },
});
