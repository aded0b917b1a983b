import type { Finding, FindingKind } from './diagnosis';
import type { InstanceRef } from './operations';
import type { InstanceState } from '../lifecycle/states';
import type { Untranslated } from '../messages/answers';
import { about, type Message, msg } from '../messages/message';

export type Facts = Untranslated<Omit<Finding, 'text'>>;

const stateName = (state: InstanceState | null): Message | undefined =>
  state ? msg('state_name', { state }) : undefined;
const nameOf = ({ id, task }: InstanceRef): string => (id ? `${task} #${id}` : task);

const awaited = ({ data }: Facts): Message => msg('awaited_data', data!);
const ended = (facts: Facts): Message =>
  facts.data ? msg('finding_gave_up_on_data', { data: awaited(facts) }) : msg(`ended_${facts.reason!}`);

const PREDICATES: Record<FindingKind, (facts: Facts) => Message> = {
  failed: ended,
  skipped: ended,
  failing: ({ failures = 0, until }) => msg('finding_failing', { failures, until }),
  late: ({ missedDeadline, state }) =>
    msg('finding_late', { deadline: missedDeadline!, state: stateName(state)! }),
  stalled: () => msg('finding_stalled'),
  data: (facts) =>
    msg('finding_data', { data: awaited(facts), since: facts.since!, probedAt: facts.probedAt }),
  probe_failed: (facts) =>
    msg('finding_probe_failed', { data: awaited(facts), since: facts.since!, probedAt: facts.probedAt! }),
  not_probed: (facts) =>
    msg('finding_not_probed', { data: awaited(facts), since: facts.since!, pool: facts.pool! }),
  signal: () => msg('finding_signal'),
  generation_failed: ({ until }) => msg('finding_generation_failed', { until }),
  missing: ({ backfill = null, schedulesOff }) =>
    msg(schedulesOff ? 'finding_schedules_off' : 'finding_missing', { backfill }),
  not_generated: ({ until }) => msg('finding_not_generated', { until }),
  held: () => msg('finding_held'),
  task_paused: () => msg('finding_task_paused'),
  paused: () => msg('finding_paused'),
  worker_silent: ({ worker, since, until }) =>
    msg('finding_worker_silent', { worker: worker!, since: since!, until: until! }),
  pool_reserved: ({ pool }) => msg('finding_pool_reserved', { pool: pool! }),
  project_limit: ({ limit }) => msg('finding_project_limit', { limit: limit! }),
  connection_limit: ({ connection, limit }) =>
    msg('finding_connection_limit', { connection: connection!, limit: limit! }),
  no_worker: ({ pool, drainedWorker }) =>
    msg(drainedWorker ? 'finding_workers_drained' : 'finding_no_worker', { pool: pool! }),
  no_container_engine: ({ pool }) => msg('finding_no_container_engine', { pool: pool! }),
  not_isolated: ({ pool }) => msg('finding_not_isolated', { pool: pool! }),
  pool_full: ({ pool, limit }) => msg('finding_pool_full', { pool: pool!, limit: limit! }),
  workers_busy: ({ pool }) => msg('finding_workers_busy', { pool: pool! }),
  max_active: ({ limit }) => msg('finding_max_active', { limit: limit! }),
  slot_busy: () => msg('finding_slot_busy'),
  backfill_paused: ({ backfill }) => msg('finding_backfill_paused', { backfill: backfill! }),
  backfill_lane: ({ backfill }) => msg('finding_backfill_lane', { backfill: backfill! }),
  change_under_way: () => msg('finding_change_under_way'),
  rerun_delay: ({ until }) => msg('finding_rerun_delay', { until: until! }),
  plan_time: () => msg('finding_plan_time'),
  starting: () => msg('finding_starting'),
  running: ({ since }) => msg('finding_running', { since: since! }),
  upstream: ({ state }) => msg('finding_upstream', { state: stateName(state) }),
  hidden: ({ state }) => msg('finding_hidden', { state: stateName(state) }),
};

/** What follows the name of the instance. The console shows the other facts as links and lines of their own. */
export function predicateOf(facts: Facts): Message {
  const { kind, actor, missedDeadline: deadline } = facts;
  let text = PREDICATES[kind](facts);
  if (actor) text = msg('done_by', { text, actor });
  if (facts.holders?.length) text = msg('remarked', { text, remarks: facts.holders.map(nameOf) });
  if (facts.awaits?.length) {
    const upstreams = facts.awaits.map((one) =>
      msg('remarked', { text: nameOf(one), remarks: [stateName(one.state) ?? ''] }),
    );
    text = msg('behind_upstreams', { text, upstreams });
  }
  return deadline && kind !== 'late' ? msg('past_deadline', { text, deadline }) : text;
}

function subjectOf({ project, task, instanceId, planTime, lastPlanTime, count }: Facts): Message | string {
  const name = `${project}/${task}${instanceId ? ` #${instanceId}` : ''}`;
  const subject = planTime ? msg('at_plan_time', { name, planTime }) : name;
  return count > 1 ? msg('and_later_slots', { subject, count: count - 1, last: lastPlanTime }) : subject;
}

export function sentenceOf(facts: Facts): Message {
  const text = msg('statement', { subject: subjectOf(facts), predicate: predicateOf(facts) });
  return facts.message ? about(text, facts.message) : msg('full_stop', { text });
}
