import { watchBlockedProjects } from '../../src/features/alerts/blocked-projects';
import { closeByHand } from '../../src/features/alerts/close';
import { blockedBy } from '../../src/features/diagnosis/blocks';
import { openAlerts } from '../support/alerts';
import { admin } from '../support/engine';
import { daily, insider, operate, projectId } from '../support/operator';
import { useWorlds, type World } from '../support/world';

const start = useWorlds();

/** Each project has one default channel, of its own name. */
async function worldOf(projects: Record<string, Record<string, object>>) {
  const world = await start('2027-03-01 06:00');
  for (const [project, tasks] of Object.entries(projects)) await world.publish(tasks, { project });
  await world.engine.query(
    `INSERT INTO channel (project_id, name, settings, is_default, sealed, has_secret, updated_at, updated_by)
     SELECT id, channel, '{"type": "webhook"}', channel = name, '', false, 0, '' FROM project, unnest(ARRAY[name, 'oncall']) channel`,
  );
  await world.at('2027-03-01 07:00');
  return world;
}

async function alertsOf(world: World, project: string) {
  const duty = watchBlockedProjects();
  while ((await duty.run(world.engine)) === 0);
  return openAlerts(world, project);
}

async function heardIn(world: World, project: string) {
  await alertsOf(world, project);
  const rows = await world.engine.query<{ heard: string }>(
    `SELECT c.name || ' ' || event AS heard FROM delivery d JOIN channel c ON c.id = channel_id WHERE c.project_id = $1 ORDER BY d.id`,
    [await projectId(world, project)],
  );
  return rows.map(({ heard }) => heard);
}

test('a blocked project is told once, however often reruns fail and whatever falls due later, and hears when it is over', async () => {
  const world = await worldOf({
    default: { load: daily('07:00') },
    sales: { report: daily('08:00', 'default/load'), late: daily('11:00', 'default/load') },
  });
  await world.drain(['load']);
  expect(await alertsOf(world, 'sales')).toEqual([]);
  await world.at('2027-03-01 08:00');
  expect(await alertsOf(world, 'sales')).toMatchObject([
    {
      kind: 'blocked',
      text: 'report at 2027-03-01T08:00:00+08:00 is blocked by default/load, which has failed',
    },
  ]);
  const load = await world.instance('load', '03-01 07:00');
  for (const time of ['09:30', '11:00', '15:00']) {
    await world.at(`2027-03-01 ${time}`);
    await operate(world, 'rerun', load);
    expect(await alertsOf(world, 'sales')).toHaveLength(1);
    await world.drain(['load']);
    expect(await heardIn(world, 'sales')).toEqual(['sales raised']);
  }
  expect(await alertsOf(world, 'sales')).toMatchObject([{ instances: 2 }]);
  await operate(world, 'rerun', load);
  await world.claim();
  await world.finish('load');
  expect(await heardIn(world, 'sales')).toEqual(['sales raised', 'sales closed']);
});

test('along a chain each project learns only of its neighbour, and the one that failed is not told again', async () => {
  const world = await worldOf({
    default: { private_load: daily('07:00'), shared: daily('07:00', 'private_load') },
    sales: { first: daily('07:00', 'default/shared'), mart: daily('07:00', 'first') },
    finance: { books: daily('07:00', 'sales/mart') },
  });
  await world.publish({ back: daily('07:00', 'finance/books') });
  expect(await alertsOf(world, 'finance')).toEqual([]);
  await world.drain(['private_load']);
  const [sales, finance] = [await alertsOf(world, 'sales'), await alertsOf(world, 'finance')];
  expect(sales).toMatchObject([
    { task: 'first', facts: { upstream: 'default/shared' }, blocked: { tasks: ['mart'] } },
  ]);
  expect(finance).toMatchObject([
    { text: expect.stringContaining('sales/mart, which waits behind a failure further up') },
  ]);
  expect(JSON.stringify([sales, finance])).not.toMatch(/private_load|exit/);
  expect(JSON.stringify(finance)).not.toMatch(/default|shared|first/);
  expect(
    await world.engine.query("SELECT FROM alert WHERE kind = 'blocked' AND attempt_id IS NULL"),
  ).toHaveLength(2);
});

test('a dependency that welcomes a failure, a paused instance and an automatic rerun raise nothing', async () => {
  const world = await worldOf({
    default: { load: daily('07:00'), flaky: { ...daily('07:00'), rerun: { times: 1, interval: '1h' } } },
    sales: {
      cleanup: { ...daily('07:00'), depends_on: [{ task: 'default/load', on: 'failure' }, 'default/flaky'] },
      held: daily('07:00', 'default/load'),
    },
  });
  await operate(world, 'pause', await world.instance('held', '03-01 07:00'), {
    projectId: await projectId(world, 'sales'),
  });
  await world.drain(['load', 'flaky']);
  expect(await alertsOf(world, 'sales')).toEqual([]);
});

test('tasks with channels of their own are told too, and giving up later raises nothing more', async () => {
  const waits = (time: string, more = {}) => ({
    ...daily(time, 'default/load'),
    wait_timeout: '1h',
    ...more,
  });
  const world = await worldOf({
    default: { load: daily('07:00') },
    sales: { a: waits('07:00'), b: waits('07:30', { notify: ['oncall'] }) },
  });
  await world.drain(['load']);
  for (const time of ['07:00', '07:30', '09:00'])
    await world.at(`2027-03-01 ${time}`).then(() => alertsOf(world, 'sales'));
  expect(await world.states('b')).toEqual(['03-01 07:30 failed wait_timeout']);
  expect(await heardIn(world, 'sales')).toEqual(['sales raised', 'oncall raised']);

  await world.at('2027-03-02 07:00');
  await world.drain(['load']);
  expect((await heardIn(world, 'sales')).slice(2)).toEqual(['sales repeated']);
});

test('many failures share an alert for each neighbour, which stays closed when closed by hand', async () => {
  const often = { schedule: { cron: '* 6 * * *' } };
  const world = await worldOf({
    default: { load: often },
    sales: { each: { ...often, depends_on: 'default/load' }, all: daily('07:00', 'default/load') },
  });
  await world.drain(['load']);
  const alerts = await alertsOf(world, 'sales');
  expect(alerts).toHaveLength(1);
  expect(alerts[0].instances).toBeGreaterThan(59);
  await closeByHand(world.engine, await projectId(world, 'sales'), { ids: 'all' }, 'ann');
  expect(await alertsOf(world, 'sales')).toEqual([]);
});

test('no project is searched without a failure that holds something up, and an earlier version counts', async () => {
  const world = await worldOf({
    default: { load: daily('07:00'), alone: daily('07:00') },
    sales: { report: daily('07:00', 'default/load') },
  });
  await world.publish({ report: { ...daily('07:00'), effective: 'next_day' } }, { project: 'sales' });
  expect(await world.engine.query('SELECT FROM task_link')).toEqual([]);
  await world.claim();
  await world.finish('alone', 'exit_code');
  const query = jest.spyOn(world.engine, 'query');
  await watchBlockedProjects().run(world.engine);
  expect(query).toHaveBeenCalledTimes(1);
  await world.finish('load', 'exit_code');
  expect(await alertsOf(world, 'sales')).toMatchObject([{ kind: 'blocked', task: 'report' }]);
});

test('blocks lists owners, and of another project only the neighbours without theirs', async () => {
  const owned = (owner: string, upstream: string) => ({ ...daily('07:00', upstream), owner });
  const world = await worldOf({
    default: { load: daily('07:00'), clean: owned('ann', 'load') },
    sales: { report: owned('bob', 'default/clean'), private_plan: owned('cy', 'report') },
  });
  await world.drain(['load']);
  const { id } = await world.instance('load', '03-01 07:00');
  const listed = async (actor = admin) => {
    const { instances, byTask } = await blockedBy(world.engine, id, actor);
    return [instances, ...byTask.map(({ task, owner }) => `${task} ${owner}`)];
  };
  expect(await listed()).toEqual([3, 'clean ann', 'report bob', 'private_plan cy']);
  expect(await listed(await insider(world))).toEqual([3, 'clean ann', 'report null']);
});
