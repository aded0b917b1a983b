import type { Finding, FindingKind } from '@daywheel/core/api/diagnosis';
import type { InstanceRef } from '@daywheel/core/api/operations';
import type { Reason } from '@daywheel/core/lifecycle/states';

export type Facts = Omit<Finding, 'text'>;

export const ENDINGS: Record<Reason, string> = {
  exit_code: 'failed',
  error: 'failed with an error',
  timeout: 'ran past its timeout',
  wait_timeout: 'gave up waiting to start',
  killed: 'was killed',
  worker_lost: 'lost its worker',
  sla: 'ended after its SLA',
  marked: 'was marked as failed',
  overtime: 'was skipped, as an earlier run was still going; the next run stands in for it',
  delayed: 'was skipped, as it would have started too late',
  offline: 'was skipped, as the task went offline',
  dropped: 'was dropped',
};

const by = ({ actor }: Facts): string => (actor ? ` by ${actor}` : '');
const nameOf = ({ id, task }: InstanceRef): string => (id ? `${task} #${id}` : task);
const heldBy = ({ holders = [] }: Facts): string =>
  holders.length > 0 ? ` (${holders.map(nameOf).join(', ')})` : '';
const ended = (facts: Facts): string => ENDINGS[facts.reason!] + by(facts);

const PHRASES: Record<FindingKind, (facts: Facts) => string> = {
  failed: ended,
  skipped: ended,
  failing: ({ failures = 0, until }) =>
    `has failed ${failures === 1 ? 'once' : `${failures} times`}, and ${until ? `is tried again at ${until}` : 'is being tried again'}`,
  late: ({ missedDeadline, state }) => `has missed its deadline of ${missedDeadline}, and is still ${state}`,
  stalled: () =>
    "is over five minutes overdue, and nothing has taken it up; see the server's and workers' logs",
  generation_failed: ({ until }) => `cannot be generated${until ? `, and is tried again at ${until}` : ''}`,
  missing: ({ backfill }) =>
    `is missing, as the task was not being scheduled then${backfill ? `; backfill ${backfill} is filling it` : ''}`,
  not_generated: ({ until }) =>
    `is not generated yet${until ? `; the task is next generated at ${until}` : ''}`,
  held: () => 'is held after a restore, as it may have run since the backup',
  task_paused: (facts) => `is held, as its task was paused${by(facts)}`,
  paused: (facts) => `was paused${by(facts)}`,
  no_worker: ({ pool }) => `is queued in the pool ${pool}, which has no worker`,
  not_isolated: ({ pool }) =>
    `is queued in the pool ${pool}, whose workers cannot isolate it. Without --isolation none, they run only what a site administrator published`,
  pool_full: (facts) =>
    `is queued in the pool ${facts.pool}, which is at its limit of ${facts.limit}${heldBy(facts)}`,
  workers_busy: (facts) =>
    `is queued in the pool ${facts.pool}, whose workers have no slot free${heldBy(facts)}`,
  max_active: (facts) => `waits its turn, as the task is at its max_active of ${facts.limit}${heldBy(facts)}`,
  slot_busy: (facts) => `waits for another run of the same slot to end${heldBy(facts)}`,
  backfill_paused: ({ backfill }) => `belongs to backfill ${backfill}, which is paused`,
  backfill_lane: ({ backfill }) => `waits for a free lane in backfill ${backfill}`,
  rerun_delay: ({ until }) => `failed, and is rerun automatically at ${until}`,
  plan_time: () => 'waits for its plan time',
  starting: () => 'is about to start',
  running: ({ since }) => `has been running since ${since}`,
  upstream: ({ state }) =>
    `is an upstream that ${state ? `has not succeeded (${state})` : 'has no instance'}`,
  hidden: ({ state }) => `${state ? `is ${state}` : 'has no instance'}, in a project that you may not see`,
};

export function sentenceOf(facts: Facts): string {
  const {
    kind,
    project,
    task,
    instanceId,
    planTime,
    lastPlanTime,
    count,
    awaits = [],
    missedDeadline,
    message,
  } = facts;
  const subject = [
    `${project}/${task}`,
    instanceId && `#${instanceId}`,
    planTime && `at ${planTime}`,
    count > 1 && `(and ${count - 1} more${lastPlanTime ? `, up to ${lastPlanTime}` : ''})`,
  ];
  const sentence = [
    `${subject.filter(Boolean).join(' ')} ${PHRASES[kind](facts)}`,
    awaits.length > 0 && `, behind ${awaits.map((one) => `${nameOf(one)} (${one.state})`).join(', ')}`,
    missedDeadline && kind !== 'late' && ` (past its deadline of ${missedDeadline})`,
  ]
    .filter(Boolean)
    .join('');
  return message ? `${sentence}: ${message}` : `${sentence}.`;
}
