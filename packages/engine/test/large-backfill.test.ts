import { type BackfillOperation, backfillRequestSchema } from '@daywheel/core/api/backfills';
import { Schedule } from '@daywheel/core/schedule/schedule';
import { controlBackfill } from '../src/features/backfill/control';
import { listBackfills, showBackfill } from '../src/features/backfill/progress';
import { startBackfill } from '../src/features/backfill/start';
import type { Tx } from '../src/lifecycle/tx';
import { admin } from './support/engine';
import { projectId } from './support/operator';
import { useWorlds, type World } from './support/world';

const start = useWorlds();
afterEach(() => jest.restoreAllMocks());

const NOW = '2027-03-10 12:00';
/** These have no scheduled instances. */
const ended = (schedule: object, more = {}) => ({ schedule: { ...schedule, end: '2027-01-01' }, ...more });
const minutely = (more = {}) => ended({ minutes_interval: 1 }, more);
const many = (count: number, prefix: string, task: object) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${prefix}${n}`, task]));

async function published(tasks: Record<string, object>) {
  const world = await start(NOW);
  await world.publish(tasks);
  return world;
}

async function backfill(world: World, task: string, from: string, to: string, more = {}) {
  const request = backfillRequestSchema.parse({ task, ranges: [{ from, to }], ...more });
  return startBackfill(world.engine, await projectId(world), request, admin);
}

async function control(world: World, id: number | null, operation: BackfillOperation) {
  return controlBackfill(world.engine, {
    projectId: await projectId(world),
    id: id!,
    operation,
    actor: admin,
  });
}

const show = async (world: World, id: number | null) =>
  showBackfill(world.engine, await projectId(world), id!);

const WRITTEN = `SELECT sum(n_tup_ins + n_tup_upd)::int AS rows FROM pg_stat_xact_user_tables
  WHERE relname IN ('instance', 'dependency', 'dependency_range')`;

/**
 * Rolls each turn of the writer back at its very end, as if the server had died, and then takes it again. Gives how
 * many instances and dependencies each wrote.
 */
function loseEachTurnOnce({ engine }: World, afterLoss: () => Promise<unknown> = async () => {}) {
  const transact = engine.transact.bind(engine);
  const killed = new Error('killed');
  const written: number[] = [];
  const writtenSoFar = async (tx: Tx) => (await tx.query<{ rows: number }>(WRITTEN))[0].rows;
  let isInside = false;
  jest.spyOn(engine, 'transact').mockImplementation(async <T>(work: (tx: Tx) => Promise<T>) => {
    if (isInside) return transact(work);
    const lost = await transact(async (tx) => {
      const before = await writtenSoFar(tx);
      await work(tx);
      written.push((await writtenSoFar(tx)) - before);
      throw killed;
    }).catch((error: unknown) => error);
    if (lost !== killed) throw lost;
    isInside = true;
    await afterLoss().finally(() => (isInside = false));
    return transact(work);
  });
  return written;
}

test('a preview of a year over 100 minute tasks counts their slots without listing them, a lock or a write', async () => {
  const minutes = many(100, 'm', minutely());
  const world = await published({
    ...minutes,
    sum: ended({ daily: '23:59' }, { depends_on: Object.keys(minutes) }),
  });
  const lastIds = () => world.engine.query('SELECT sequencename, last_value FROM pg_sequences ORDER BY 1');
  const before = await lastIds();
  const listing = jest.spyOn(Schedule.prototype, 'slotsBetween');
  const preview = await world.engine.transact(() =>
    backfill(world, 'sum', '2026-01-01', '2026-12-31', { dryRun: true }),
  );
  expect(preview.total).toBe(365);
  expect(preview.unmetUpstreams.map(({ count }) => count)).toEqual(Array(100).fill(365 * 1440));
  expect(listing.mock.results.flatMap(({ value }) => value)).toHaveLength(365);
  expect(await lastIds()).toEqual(before);
});

test('a confirmation of what is missing from 300 days of minutes is short, and refuses another day', async () => {
  const world = await published({ a: minutely({ virtual: true }) });
  await backfill(world, 'a', '2026-02-01 10:00', '2026-02-01 10:29');
  const send = (to: string, more: object) =>
    backfill(world, 'a', '2026-01-01', to, { onlyMissing: true, ...more });
  const { fingerprint, ...preview } = await send('2026-10-27', { dryRun: true });
  expect(preview).toMatchObject({ total: 300 * 1440 - 30, alreadySucceeded: 30 });
  expect(preview.days[31]).toEqual({ date: '2026-02-01', count: 1410 });
  expect(fingerprint!.length).toBeLessThan(100);
  await expect(send('2026-10-28', { fingerprint })).rejects.toMatchObject({ kind: 'outdated' });
  expect(await send('2026-01-01', { fingerprint })).toMatchObject({ total: 1440 });
});

test('a backfill that loses each turn once appears whole, and is made and admitted in small turns', async () => {
  const world = await published({ a: minutely(), sum: ended({ daily: '23:59' }, { depends_on: ['a'] }) });
  const project = await projectId(world);
  const seen = new Set<number | undefined>();
  const written = loseEachTurnOnce(world, async () => {
    const [view] = await listBackfills(world.engine, project, { limit: 1 });
    seen.add(view && Object.values(view.counts).reduce((sum, count) => sum + count, 0));
  });
  await backfill(world, 'a', '2027-03-01', '2027-03-02', { downstream: 'all', daysAtOnce: 2 });
  await world.at(NOW);
  expect([...seen]).toEqual([undefined, 2882]);
  expect(Math.max(...written)).toBeLessThan(2000);
  expect(
    await world.engine.query('SELECT admitted, unmet, count(*) FROM instance GROUP BY 1, 2 ORDER BY 1'),
  ).toEqual([
    { admitted: false, unmet: 1440, count: 2 },
    { admitted: true, unmet: 0, count: 2880 },
  ]);
});

test('instances with many dependencies are made and cancelled fewer at a time', async () => {
  const middle = many(100, 'm', ended({ daily: '02:00' }, { depends_on: ['top'] }));
  const world = await published({
    top: ended({ daily: '01:00' }),
    ...middle,
    ...many(30, 'z', ended({ daily: '03:00' }, { depends_on: Object.keys(middle) })),
  });
  const written = loseEachTurnOnce(world);
  const { id } = await backfill(world, 'top', '2027-03-01', '2027-03-02', { downstream: 'all' });
  await world.at(NOW);
  expect(Math.max(...written)).toBeLessThan(1100);
  const dropped = new Set<number | undefined>();
  jest.restoreAllMocks();
  loseEachTurnOnce(world, async () => dropped.add((await show(world, id)).counts.skipped));
  await control(world, id, 'cancel');
  expect([...dropped].filter((count) => count && count < 262).length).toBeGreaterThan(1);
  expect([...dropped].at(-1)).toBe(262);
});

test('a cancel that loses each turn once starts nothing after its decision, and drops what is still to be made', async () => {
  const world = await published({ a: minutely({ max_active: 50 }) });
  const { id } = await backfill(world, 'a', '2027-03-01', '2027-03-03');
  await world.claim(2);
  const written = loseEachTurnOnce(world, async () => {
    if ((await show(world, id)).state === 'running') return;
    await world.at(NOW);
    expect(await world.claim()).toEqual([]);
  });
  const outcome = await control(world, id, 'cancel');
  expect(outcome).toMatchObject({ state: 'cancelled', touched: 3 * 1440 - 2, total: 1000 });
  expect(outcome.counts).toEqual({ running: 2, skipped: 998 });
  expect(Math.max(...written)).toBeLessThan(1000);
});

test('a large backfill is paused, resumed and has its failures rerun, though each turn is lost once', async () => {
  const world = await published({ a: minutely({ max_active: 1000 }) });
  const { id } = await backfill(world, 'a', '2027-03-01 00:00', '2027-03-01 09:59');
  await world.at(NOW);
  const inLostTurns = async (operation: BackfillOperation) => {
    loseEachTurnOnce(world);
    await control(world, id, operation);
    jest.restoreAllMocks();
    await world.at(NOW);
    return (await show(world, id)).counts;
  };
  expect(await inLostTurns('pause')).toEqual({ waiting: 600 });
  expect(await inLostTurns('resume')).toEqual({ queued: 600 });
  await world.finish(await world.claim(300), 'exit_code');
  expect((await show(world, id)).counts).toEqual({ queued: 300, failed: 300 });
  expect(await inLostTurns('rerun-failed')).toEqual({ queued: 600 });
});

test('a monthly task over 50 minute tasks is published, and its missing slots are counted without listing them', async () => {
  const minutes = many(50, 'm', minutely());
  const world = await published(minutes);
  const depends_on = Object.keys(minutes).map((task) => ({ task, match: 'since_previous' }));
  await world.at('2027-04-10 12:00');
  const listing = jest.spyOn(Schedule.prototype, 'slotsBetween');
  await world.publish({ month: { schedule: { cron: '0 23 10 * *' }, depends_on } });
  expect(await world.instances('month')).toMatchObject([{ unmet: 50 * 31 * 1440 }]);
  expect(listing.mock.results.flatMap(({ value }) => value).length).toBeLessThan(10_000);
});
