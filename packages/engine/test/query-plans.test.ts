import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { startBackfill } from '../src/features/backfill/start';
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
  const column = firstColumns.get(node['Index Name']!);
  const isWhole =
    node['Node Type'] === 'Seq Scan' || (column && !node['Index Cond']?.includes(`(${column} `));
  const below = (node.Plans ?? []).flatMap((child) => wholeScans(child, firstColumns));
  return isWhole ? [node['Index Name'] ?? node['Relation Name']!, ...below] : below;
}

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
