import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import type { InstanceFilter } from '@daywheel/core/api/instances';
import type { TaskFilter } from '@daywheel/core/api/tasks';
import { idsOf } from '@daywheel/core/ids-of';
import { INSTANCE_KINDS, INSTANCE_STATES } from '@daywheel/core/lifecycle/states';
import fc from 'fast-check';
import { Instance } from '../src/database/entities/instance';
import { Parameters } from '../src/database/parameters';
import { startBackfill } from '../src/features/backfill/start';
import { countInstances, findInstances, findProgress } from '../src/lifecycle/reads/find-instances';
import { taskFilterSql, TASKS } from '../src/lifecycle/reads/task-filter';
import { admin } from './support/engine';
import { daily, useWorlds } from './support/world';

// Filters put their SQL together at run time, where `npm run check-sql` cannot follow. These tests run it instead.

const start = useWorlds();
const SEEDED = { seed: 1, numRuns: 300 };
const DATES = ['2027-03-01', '2027-03-02', '2027-03-03'];

/** So many share an owner and a tag that a search among them goes by day, and not task by task. */
const LABELLED = Array.from({ length: 104 }, (_, n) => ({
  name: `t${n}`,
  owner: n < 2 ? 'ann' : 'bo',
  tag: n % 50 ? 'x' : 'y',
}));

async function startFilled() {
  const world = await start('2027-03-01 06:00');
  await world.publish(
    Object.fromEntries(
      LABELLED.map(({ name, owner, tag }) => [name, daily('07:00', { owner, tags: [tag] })]),
    ),
  );
  const [{ id: projectId }] = await world.engine.query<{ id: number }>('SELECT id FROM project');
  const tasks = await world.engine.query<{ id: number; name: string }>(
    'SELECT id, name FROM task ORDER BY id',
  );
  return {
    world,
    projectId,
    tasks: tasks.map(({ id, name }) => ({ id, ...LABELLED.find((task) => task.name === name)! })),
  };
}

const sometimes = <Value>(value: fc.Arbitrary<Value>) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, value);
const oneOf = <const Value>(...values: Value[]) => sometimes(fc.constantFrom(...values));
/** A new field of a filter has to be listed too. */
type Fields<Filter> = { [Key in keyof Required<Filter>]: fc.Arbitrary<Filter[Key]> };

const LABELS = { search: oneOf('T', 't10'), owner: oneOf('ann', 'bo'), tag: oneOf('x', 'y') };
const hasLabels = (task: (typeof LABELLED)[number], { search = '', owner = task.owner, tag = task.tag }) =>
  task.name.includes(search.toLowerCase()) && task.owner === owner && task.tag === tag;

test('any filter of instances finds and counts those that pass it, in either order and from any place', async () => {
  const { world, projectId, tasks } = await startFilled();
  await world.at('2027-03-01 22:00');
  await world.drain(['t1', 't7']);
  const ranges = [{ from: DATES[0], to: DATES[0] }];
  await startBackfill(world.engine, projectId, backfillRequestSchema.parse({ task: 't1', ranges }), admin);
  await world.at('2027-03-02 22:00');
  await world.claim(5);
  await world.engine.query(
    "UPDATE instance SET paused = true, paused_for = '{restore}' WHERE state = 'waiting' AND id % 9 = 0",
  );
  await world.engine.query(
    "INSERT INTO task_family SELECT id, project_id, 'even' FROM task WHERE id % 2 = 0",
  );
  const all = await world.engine.orm.getRepository(Instance).find({ order: { planTime: 'ASC', id: 'ASC' } });
  const backfilled = idsOf(
    await world.engine.query<{ id: number }>("SELECT id FROM instance WHERE kind = 'backfill'"),
  );
  const fields: Fields<InstanceFilter> = {
    ...LABELS,
    from: oneOf(...DATES),
    to: oneOf(...DATES),
    state: fc.subarray([...INSTANCE_STATES]),
    kind: sometimes(fc.subarray([...INSTANCE_KINDS])),
    task: oneOf('t1', 't7'),
    family: oneOf('even'),
    planTime: oneOf('2027-03-02T07:00:00+08:00'),
    backfill: oneOf(1),
    held: oneOf(true),
  };
  const property = fc.asyncProperty(
    fc.record(fields),
    fc.boolean(),
    sometimes(fc.constantFrom(...all)),
    async (filter, isNewest, cursor) => {
      const passes = (row: Instance) => {
        const task = tasks.find(({ id }) => id === row.taskId)!;
        const { from = row.planDate, to = row.planDate, state, kind } = filter;
        return [
          hasLabels(task, filter) && task.name === (filter.task ?? task.name),
          !filter.family || task.id % 2 === 0,
          !filter.planTime || row.planTime === Date.parse(filter.planTime),
          from <= row.planDate && row.planDate <= to,
          !state?.length || state.includes(row.state),
          !kind?.length || kind.includes(row.kind),
          !filter.backfill || backfilled.includes(row.id),
          !filter.held || row.pausedFor.includes('restore'),
        ].every(Boolean);
      };
      const ordered = isNewest ? all.toReversed() : all;
      const expected = ordered
        .slice(ordered.indexOf(cursor!) + 1)
        .filter(passes)
        .slice(0, 20);
      const placeOf = ({ planDate, planTime, id }: Instance) => ({ date: planDate, planTime, id });
      const extent = {
        limit: 20,
        order: isNewest ? 'newest' : 'oldest',
        after: cursor && placeOf(cursor),
      } as const;
      expect(await findInstances(world.engine, projectId, filter, extent)).toEqual(expected.map(placeOf));
      expect(await findProgress(world.engine, projectId, filter, extent)).toEqual(
        expected.map(({ id, planTime, versionId, state, startedAt, endedAt, slaMissed }) => ({
          id,
          planTime,
          versionId,
          state,
          startedAt,
          endedAt,
          slaMissed,
        })),
      );
      expect(await countInstances(world.engine, projectId, filter, 1000)).toEqual({
        count: all.filter(passes).length,
        capped: false,
      });
    },
  );
  await fc.assert(property, SEEDED);
});

test('any filter of tasks finds those that pass it', async () => {
  const { world, projectId, tasks } = await startFilled();
  const fields: Fields<TaskFilter> = {
    ...LABELS,
    state: oneOf(['paused'], ['paused', 'scheduling']) as Fields<TaskFilter>['state'],
    frequency: oneOf('day', 'on_demand'),
  };
  const property = fc.asyncProperty(fc.record(fields), async (filter) => {
    const parameters = new Parameters();
    const sql = `SELECT t.id FROM ${TASKS} WHERE ${taskFilterSql(projectId, filter, parameters)} ORDER BY t.id`;
    const isPossible = filter.frequency !== 'on_demand' && (filter.state?.includes('scheduling') ?? true);
    const expected = tasks.filter((task) => isPossible && hasLabels(task, filter));
    expect(idsOf(await world.engine.query<{ id: number }>(sql, parameters.values))).toEqual(idsOf(expected));
  });
  await fc.assert(property, SEEDED);
});
