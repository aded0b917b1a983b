import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { Refusal } from '@daywheel/core/refusal';
import { timesOf } from '@daywheel/core/schedule/slot-range';
import { MINUTE } from '@daywheel/core/time/duration';
import { addDays, localDate } from '@daywheel/core/time/zone';
import fc from 'fast-check';
import { controlBackfill } from '../../src/features/backfill/control';
import { startBackfill } from '../../src/features/backfill/start';
import { JOIN_AWAITED } from '../../src/lifecycle/dependencies/awaited';
import { distinctEdges } from '../../src/lifecycle/dependencies/edges';
import { Matcher } from '../../src/lifecycle/dependencies/matcher';
import { loadTemplates } from '../../src/lifecycle/reads/instance-templates';
import { scheduledSlots } from '../../src/scheduling/generation/scheduled-slots';
import { SCHEDULE_GROUP } from '../../src/lifecycle/run-groups';
import { awaitedSlots } from '../support/awaited-slots';
import { admin } from '../support/engine';
import { operate, operateTask, projectId } from '../support/operator';
import { useWorlds, type World } from '../support/world';

// What the model leaves out: moves of time and zone, virtual tasks and backfills, among the other operations.

const start = useWorlds();
const SEEDS = Number(process.env.MODEL_SEEDS ?? 2);
const STEPS = 50;
const TASKS = ['a', 'b', 'c', 'd'];
const SCHEDULES = [
  { daily: '03:00' },
  { daily: '13:00' },
  { daily: '23:00' },
  { cron: '10 */8 * * *' },
  { cron: '40 */8 * * *' },
];
const RULES = [
  {},
  {},
  { offset: '-1d' },
  { match: 'nearest' },
  { match: 'since_previous' },
  { offset: '+1d' },
];

type Pick = <Item>(items: readonly Item[]) => Item;

function definitionOf(task: string, pick: Pick) {
  const above = TASKS.slice(0, TASKS.indexOf(task)).filter(() => pick([true, false]));
  return {
    ...pick([{}, {}, { virtual: true }]),
    schedule: {
      ...pick(SCHEDULES),
      ...pick([{}, {}, { skip_on_overtime: true }, { skip_delayed_by: '9h' }]),
    },
    timezone: pick(['Asia/Shanghai', 'Asia/Shanghai', 'Asia/Shanghai', 'America/New_York']),
    effective: pick(['immediate', 'next_day']),
    depends_on: above.map((upstream) => ({ task: upstream, ...pick(RULES) })),
    depends_on_previous: pick([false, false, true]),
    max_active: pick([1, 16]),
    rerun: { times: pick([0, 1]) },
  };
}

function actionsOn(world: World, pick: Pick): (() => Promise<unknown>)[] {
  const backfills: number[] = [];
  const publish = (task = pick(TASKS)) => world.publish({ [task]: definitionOf(task, pick) });
  const wait = () => world.at(world.clock.now() + pick([7, 190, 490, 1500]) * MINUTE);
  const onInstance = async () => {
    const operation = pick([
      'rerun',
      'rerun',
      'pause',
      'resume',
      'kill',
      'mark-success',
      'mark-failed',
      'waive',
    ] as const);
    const chosen = pick((await world.instances()).slice(-30));
    const options = {
      scope: pick(['self', 'both'] as const),
      latest: pick([true, false]),
      reviveTimedOut: true,
    };
    return chosen && operate(world, operation, chosen, operation === 'rerun' ? options : {});
  };
  const backfill = async () => {
    const to = addDays(localDate(world.clock.now(), world.zone), pick([-2, -1, 0]));
    const request = backfillRequestSchema.parse({
      task: pick(TASKS),
      ranges: [{ from: addDays(to, -1), to }],
      downstream: pick(['all', 'none']),
      onlyMissing: pick([true, false]),
      ignoreUpstreams: true,
    });
    backfills.push((await startBackfill(world.engine, await projectId(world), request, admin)).id!);
  };
  const control = async () =>
    controlBackfill(world.engine, {
      projectId: await projectId(world),
      id: pick(backfills) ?? 0,
      operation: pick(['pause', 'resume', 'cancel', 'rerun-failed'] as const),
      latest: pick([true, false]),
      actor: admin,
    });
  const onTask = () => operateTask(world, pick(['pause', 'start', 'start', 'offline'] as const), pick(TASKS));
  const finish = () => world.finish(pick(TASKS), pick([null, null, 'exit_code'] as const));
  const claim = () => world.claim();
  return [
    publish,
    publish,
    wait,
    wait,
    wait,
    onInstance,
    onInstance,
    backfill,
    control,
    onTask,
    finish,
    finish,
    claim,
    claim,
    () => world.drain(),
  ];
}

const PENDING = "i.state IN ('waiting', 'queued', 'retrying', 'paused')";

/** Each finds rows that should not exist. $1 is now. */
const FAULTS = {
  'unmet is miscounted': `SELECT id FROM instance i WHERE ${PENDING}
    AND unmet <> (SELECT count(*) FROM ${awaitedSlots('i.id')} d WHERE NOT met)`,
  'a verdict is out of date': `SELECT i.id, d.upstream_id, d.slot_time FROM instance i CROSS JOIN LATERAL ${awaitedSlots('i.id')} d ${JOIN_AWAITED}
    WHERE ${PENDING} AND (d.met <> verdict.met OR NOT d.met AND d.awaited_time <> target.plan_time)`,
  'it is queued while blocked':
    "SELECT id FROM instance WHERE state = 'queued' AND (unmet > 0 OR paused OR NOT admitted)",
  'it is ready and forgotten': `SELECT id FROM instance i WHERE state IN ('waiting', 'retrying') AND unmet = 0 AND admitted
    AND not_before < $1 AND NOT (held AND EXISTS (
      SELECT FROM instance o WHERE o.task_id = i.task_id AND o.state IN ('queued', 'running')))`,
  'it waits for a slot that will never come': `SELECT i.id, d.upstream_id, d.slot_time FROM instance i
    CROSS JOIN LATERAL ${awaitedSlots('i.id')} d JOIN task t ON t.id = d.upstream_id
    WHERE ${PENDING} AND NOT d.met AND NOT d.missing AND d.awaited_time < coalesce(t.generated_until, 9e15) AND NOT EXISTS (
      SELECT FROM instance u WHERE (u.task_id, u.plan_time, u.run_group_id) = (d.upstream_id, d.awaited_time, d.run_group_id))`,
  'a backfill has stalled': `SELECT i.id FROM instance i JOIN backfill b ON b.id = i.run_group_id
    WHERE b.status <> 'paused' AND state = 'waiting' AND unmet = 0 AND not_before <= $1 AND NOT EXISTS (
      SELECT FROM instance o WHERE o.run_group_id = b.id AND o.admitted AND o.unmet = 0 AND o.state BETWEEN 'waiting' AND 'retrying')`,
  'it is in no run group of its kind': `SELECT id FROM instance i
    WHERE kind <> 'scheduled' AND NOT EXISTS (SELECT FROM run_group WHERE id = i.run_group_id AND kind = i.kind)`,
  'a slot runs twice at once': `SELECT task_id, plan_time FROM instance WHERE state = 'running' GROUP BY 1, 2 HAVING count(*) > 1`,
};

async function expectInstancesOnTimelines({ engine }: World) {
  for (const { id, timeline, until } of await engine.query(
    "SELECT id, timeline, generated_until AS until FROM task WHERE state <> 'offline'",
  )) {
    const rows = await engine.query<{ time: number; offline: boolean }>(
      `SELECT plan_time AS time, reason IS NOT DISTINCT FROM 'offline' OR is_rerun AS offline FROM instance WHERE task_id = $1 AND run_group_id = ${SCHEDULE_GROUP} ORDER BY 1`,
      [id],
    );
    const slots = scheduledSlots(timeline, timeline[0].from, until).map(({ planTime }) => planTime);
    expect(
      rows.filter(({ time, offline }) => !offline || slots.includes(time)).map(({ time }) => time),
    ).toEqual(slots);
  }
}

async function expectFreshMatches({ engine }: World) {
  const waiting = await engine.query<{ id: number; versionId: number; planTime: number; edges: string[] }>(
    `SELECT id, version_id AS "versionId", plan_time AS "planTime",
       ARRAY(SELECT upstream_id || ' ' || slot_time FROM ${awaitedSlots('i.id')} d) AS edges
     FROM instance i WHERE run_group_id = ${SCHEDULE_GROUP} AND ${PENDING} AND NOT is_rerun AND attempts = 0`,
  );
  const templates = await loadTemplates(
    engine,
    waiting.map(({ versionId }) => versionId),
  );
  const matcher = await Matcher.for(engine, templates.values());
  for (const { id, versionId, planTime, edges } of waiting) {
    const fresh = distinctEdges(matcher.edgesAt(templates.get(versionId)!, planTime));
    expect([id, edges.sort()]).toEqual([
      id,
      fresh.flatMap((edge) => timesOf(edge).map((time) => `${edge.upstreamId} ${time}`)).sort(),
    ]);
  }
}

const unlessRefused = (error: unknown) => {
  if (!(error instanceof Refusal)) throw error;
};

test.each(Array.from({ length: SEEDS }, (_, seed) => seed + 1))(
  'no run is lost, doubled or forgotten, whatever is done (seed %i)',
  async (seed) => {
    const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: STEPS * 30 });
    const pick: Pick = (items) => items[numbers.pop()! % items.length];
    const world = await start('2027-03-11 02:00');
    await world.publish(Object.fromEntries(TASKS.map((task) => [task, { schedule: SCHEDULES[0] }])));
    for (const task of TASKS) await world.publish({ [task]: definitionOf(task, pick) }).catch(unlessRefused);
    const actions = actionsOn(world, pick);

    for (let step = 0; step < STEPS; step++) {
      const action = pick(actions);
      await action().catch(unlessRefused);
      await world.at(world.clock.now() + 1000);
      for (const [fault, sql] of Object.entries(FAULTS)) {
        const rows = await world.engine.query(`${sql} LIMIT least($1::bigint, 3)`, [world.clock.now()]);
        expect({ step, after: action.name, fault, rows }).toEqual({
          step,
          after: action.name,
          fault,
          rows: [],
        });
      }
      await expectInstancesOnTimelines(world);
      await expectFreshMatches(world);
    }
  },
);
