import type { Leg } from '@daywheel/core/forecast/job';
import { firstLegs } from '@daywheel/core/forecast/path';
import { idsOf } from '@daywheel/core/ids-of';
import { hasEnded, type InstanceState } from '@daywheel/core/lifecycle/states';
import { MAX_PATH_LENGTH } from '@daywheel/core/limits';
import type { Queryable } from '../../database/connection';
import { CAN_MEET } from '../../lifecycle/dependencies/slot-result';
import { dependenciesOf } from '../../lifecycle/dependencies/stored';
import type { Durations } from './durations';
import { pagesOf } from './pace';
import { FIRST_DUE } from './unfinished';

interface Row extends Pick<Leg, 'taskId' | 'planTime' | 'dueAt'> {
  id: number;
  events: { at: number; state: InstanceState }[];
}

const HISTORIES = `SELECT i.id, i.task_id AS "taskId", i.plan_time AS "planTime", ${FIRST_DUE} AS "dueAt",
    (SELECT coalesce(json_agg(json_build_object('at', at, 'state', state) ORDER BY id), '[]')
     FROM instance_event WHERE instance_id = i.id AND at <= asked.until) AS events
  FROM unnest($1::bigint[], $2::bigint[]) WITH ORDINALITY AS asked (id, until, n) JOIN instance i USING (id)
  ORDER BY n`;

/** Its last run among these events: a rerun begins afresh. */
function legOf({ events, ...instance }: Row): Leg {
  const leg: Leg = {
    ...instance,
    state: 'waiting',
    start: null,
    end: null,
    usual: null,
    after: null,
    cause: null,
  };
  for (const { at, state } of events) {
    const was = leg.state!;
    if (state === was) continue;
    const isRerun = state === 'waiting' && (was === 'running' || hasEnded(was));
    if (isRerun) Object.assign(leg, { dueAt: Math.max(instance.dueAt, at), start: null });
    if (state === 'running' || state === 'succeeded') leg.start ??= at;
    leg.end = hasEnded(state) ? at : null;
    leg.state = state;
  }
  return leg;
}

/** Each instance as it stood at a time, so that a later rerun does not rewrite what others waited for. */
export async function readLegs(
  db: Queryable,
  durations: Durations,
  asked: { id: number; until: number }[],
): Promise<Leg[]> {
  const rows = await db.query<Row>(HISTORIES, [idsOf(asked), asked.map(({ until }) => until)]);
  const usual = await durations.of(new Set(rows.map(({ taskId }) => taskId)));
  return rows.map((row) => ({ ...legOf(row), usual: usual.get(row.taskId) ?? null }));
}

const EVENTS_UNTIL = 'FROM instance_event WHERE instance_id = u.id AND at <= w.until';

/** The upstream whose success came last, if it came after `due`. A backfill's may have stood in for a slot. */
const LAST_AWAITED = `SELECT w.n::int - 1 AS index, last.id, last.at AS until
  FROM unnest($1::bigint[], $2::bigint[], $3::bigint[]) WITH ORDINALITY AS w (id, due, until, n), LATERAL (
    SELECT met.* FROM ${dependenciesOf('w.id')} d, LATERAL (
      SELECT DISTINCT ON (u.plan_time) u.id, success.at FROM task_instance u, LATERAL (
        SELECT min(at) AS at ${EVENTS_UNTIL} AND id > coalesce((SELECT max(id) ${EVENTS_UNTIL} AND state <> 'succeeded'), 0)
      ) success
      WHERE ${CAN_MEET} AND success.at IS NOT NULL
      ORDER BY u.plan_time, u.run_group_id = d.run_group_id DESC, success.at
    ) met
    WHERE NOT d.waived AND met.at > w.due ORDER BY met.at DESC, met.id LIMIT 1
  ) last`;

interface Awaited {
  index: number;
  id: number;
  until: number;
}

/** Gives each leg the upstream that it waited for last. Returns the legs that were not `known`. */
async function stepBack(
  db: Queryable,
  durations: Durations,
  legs: Leg[],
  known: Map<string, Leg>,
): Promise<Leg[]> {
  const awaited = await db.query<Awaited>(LAST_AWAITED, [
    idsOf(legs),
    legs.map(({ dueAt }) => dueAt),
    legs.map(({ start, end }) => start ?? end ?? Number.MAX_SAFE_INTEGER),
  ]);
  const keyOf = ({ id, until }: Awaited): string => `${id} ${until}`;
  const fresh = [...new Map(awaited.map((row) => [keyOf(row), row])).values()].filter(
    (row) => !known.has(keyOf(row)),
  );
  const found = fresh.length > 0 ? await readLegs(db, durations, fresh) : [];
  for (const leg of found) known.set(`${leg.id} ${leg.end}`, leg);
  for (const row of awaited) legs[row.index]!.after ??= known.get(keyOf(row)) ?? null;
  return found;
}

/** Lengthens the critical paths of these legs by the instances that have already ended. */
export async function traceBack(db: Queryable, durations: Durations, legs: Leg[]): Promise<void> {
  const known = new Map<string, Leg>();
  let frontier = firstLegs(legs).filter(({ id }) => id !== null);
  for (let depth = 0; depth < MAX_PATH_LENGTH && frontier.length > 0; depth++) {
    const next: Leg[] = [];
    for (const page of pagesOf(frontier)) next.push(...(await stepBack(db, durations, page, known)));
    frontier = next;
  }
}
