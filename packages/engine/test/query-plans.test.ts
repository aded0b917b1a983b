import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { startBackfill } from '../src/features/backfill/start';
import { reconsider } from '../src/lifecycle/transitions/settle';
import type { Tx } from '../src/lifecycle/tx';
import type { Engine } from '../src/runtime/engine';
import { claimIfQueued } from '../src/scheduling/dispatch/claim';
import { changePool } from '../src/scheduling/dispatch/pools';
import { setProjectLimit } from '../src/scheduling/dispatch/project-limits';
import { admin } from './support/engine';
import { sweep } from './support/sweep';
import { useWorlds } from './support/world';

const start = useWorlds();

interface PlanNode {
  'Node Type': string;
  'Relation Name'?: string;
  'Index Name'?: string;
  'Index Cond'?: string;
  Plans?: PlanNode[];
}

/** The column that each index must be entered by. */
const FIRST_COLUMNS = `SELECT indexrelid::regclass::text AS name, pg_get_indexdef(indexrelid, 1, true) AS "column"
  FROM pg_index WHERE indrelid::regclass::text IN ('instance', 'dependency', 'instance_event', 'task', 'version')`;

function wholeScans(node: PlanNode, firstColumns: Map<string, string>): string[] {
  // It has no index, and does not grow: the scheduler empties it every ten seconds.
  if (node['Relation Name'] === 'tally_change') return [];
  // Only its first entry is read, to see whether any task has a condition.
  if (node['Index Name'] === 'version_conditional') return [];
  const column = firstColumns.get(node['Index Name']!);
  const isWhole =
    node['Node Type'] === 'Seq Scan' || (column && !node['Index Cond']?.includes(`(${column} `));
  const below = (node.Plans ?? []).flatMap((child) => wholeScans(child, firstColumns));
  return isWhole ? [node['Index Name'] ?? node['Relation Name']!, ...below] : below;
}

const READ = `SELECT sum(pg_stat_get_xact_tuples_returned(oid))::int AS read FROM pg_class
  WHERE oid = 'instance'::regclass OR oid IN (SELECT indexrelid FROM pg_index WHERE indrelid = 'instance'::regclass)`;

const instancesReadBy = (engine: Engine, work: (tx: Tx) => Promise<unknown>) =>
  engine.transact(async (tx) => {
    const [before] = await tx.query<{ read: number }>(READ);
    await work(tx);
    return (await tx.query<{ read: number }>(READ))[0].read - before.read;
  });

test('statements prepared on tiny tables read no whole table once those have grown', async () => {
  const world = await start('2027-03-01 06:00');
  const schedule = { cron: '0 7,8 * * *', skip_on_overtime: true };
  await world.publish({ a: { schedule, sla: { duration: '1m' } }, b: { schedule, depends_on: ['a'] } });
  await world.engine.query('VACUUM ANALYZE');
  await world.at('2027-03-01 22:00');
  const [{ id }] = await world.engine.query<{ id: number }>('SELECT id FROM project');
  const ranges = [{ from: '2027-03-01', to: '2027-03-01' }];
  await startBackfill(
    world.engine,
    id,
    backfillRequestSchema.parse({ task: 'a', ranges, downstream: 'all' }),
    admin,
  );
  await world.drain();
  await world.at('2027-03-02 06:00');
  await sweep(world, { instances: 1000 });
  const many = Array.from({ length: 2000 }, (_, n) => [
    `t${n}`,
    { schedule, depends_on: [n ? `t${n - 1}` : 'a'] },
  ]);
  await world.publish(Object.fromEntries(many));

  const indexes = await world.engine.query<{ name: string; column: string }>(FIRST_COLUMNS);
  const firstColumns = new Map(indexes.map(({ name, column }) => [name, column]));
  await world.engine.transact(async (tx) => {
    const run = <Row>(text: string) => tx.run<Row>({ name: '', text }, []);
    const calls = await run<{ call: string }>(
      `SELECT format('%I(%s)', name, array_to_string(array_fill('NULL'::text, ARRAY[cardinality(parameter_types)]), ',')) AS call
       FROM pg_prepared_statements WHERE cardinality(parameter_types) > 0`,
    );
    const found = [];
    for (const { call } of calls) {
      const [row] = await run<{ 'QUERY PLAN': [{ Plan: PlanNode }] }>(
        `EXPLAIN (FORMAT JSON) EXECUTE ${call}`,
      );
      found.push(
        ...wholeScans(row['QUERY PLAN'][0].Plan, firstColumns).map((scan) => `${call} reads ${scan}`),
      );
    }
    expect(calls.length).toBeGreaterThan(10);
    expect(found).toEqual([]);
  });
});

test('a claim reads no more for a long queue, whether that is served, limited, shut out or untrusted', async () => {
  const world = await start('2027-03-01 06:00');
  const { engine } = world;
  const names = ['served', 'limited', 'shut_out', 'untrusted'];
  await engine.query(
    "INSERT INTO account (name, password_hash, site_admin, created_at) VALUES ('admin', '', true, 0)",
  );
  for (const project of names) {
    const actor = project === 'untrusted' ? { ...admin, name: 'dev' } : admin;
    await world.publish({ [project]: { schedule: { daily: '07:00' } } }, { project, actor });
  }
  await world.at('2027-03-01 07:00');
  const [{ id }] = await engine.query<{ id: number }>("SELECT id FROM project WHERE name = 'limited'");
  await setProjectLimit(engine, id, 0);
  await changePool(engine, 'default', { reservedFor: names.filter((name) => name !== 'shut_out') });
  const copied =
    'session_time, created_at, changed_at, not_before, wait_since, project_id, task_id, version_id, plan_date, kind, state, priority, pool';
  await engine.query(
    `INSERT INTO instance (plan_time, ${copied}) SELECT plan_time - n, ${copied} FROM instance, generate_series(1, 1000) n WHERE state = 'queued'`,
  );
  const workerId = await world.worker();
  const rowsRead = (onlyTrusted: boolean) =>
    instancesReadBy(engine, async (tx) => {
      expect(await claimIfQueued(tx, { workerId, pool: 'default', onlyTrusted }, 2)).toHaveLength(2);
    });

  // Each untrusted instance is read once, when it is set aside.
  for (let batch = 0; batch < 5; batch++) await rowsRead(true);
  await engine.query('VACUUM instance');
  await rowsRead(false);
  for (const onlyTrusted of [true, false]) {
    const read = await rowsRead(onlyTrusted);
    expect(read).toBeGreaterThan(0);
    expect(read).toBeLessThan(50);
  }
});

test('queuing many instances of a task reads those that it has under way once', async () => {
  const world = await start('2027-03-01 00:00');
  await world.publish({ tick: { schedule: { cron: '* * * * *' }, max_active: 1000 } });
  await world.at('2027-03-01 10:00');
  const queued = async () => (await world.engine.query("SELECT FROM instance WHERE state = 'queued'")).length;
  const before = await queued();
  const next = await world.engine.query<{ id: number }>(
    `UPDATE instance SET not_before = 0, wait_since = $1
     WHERE id IN (SELECT id FROM instance WHERE state = 'waiting' ORDER BY id LIMIT 200) RETURNING id`,
    [world.engine.clock.now()],
  );
  const read = await instancesReadBy(world.engine, (tx) =>
    reconsider(
      tx,
      next.map(({ id }) => id),
      { cause: 'schedule' },
    ),
  );
  expect(before).toBeGreaterThan(500);
  expect(await queued()).toBe(before + 200);
  expect(read).toBeLessThan(before + 200 * 20);
});
