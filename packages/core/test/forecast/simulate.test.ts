import { createJob, type Job, link } from '../../src/forecast/job';
import { blamer, pathTo } from '../../src/forecast/path';
import { isAtRisk } from '../../src/forecast/risk';
import { simulate, type Situation } from '../../src/forecast/simulate';

type Limits = Partial<Situation> & { slots?: number };
type Given = Partial<Job> & { on?: number[] };

/** Each job is of its own task and takes 10, unless it says otherwise. `on` gives its upstreams by position. */
function forecast(given: Given[], { now = 0, slots = 16, ...limits }: Limits = {}) {
  const jobs = given.map((job, id) =>
    Object.assign(
      createJob({ id, taskId: id, state: 'waiting', planTime: 0, pool: 'main', usual: 10, ...job }),
      job,
    ),
  );
  given.forEach(({ on = [] }, id) => on.forEach((upstream) => link(jobs[upstream], jobs[id])));
  Array.from(simulate({ now, jobs, pools: new Map([['main', slots]]), backfills: new Map(), ...limits }));
  return jobs;
}

const ends = (jobs: Job[]) => jobs.map(({ end, cause }) => (cause ? `${cause.kind} ${cause.root.id}` : end));
const running = (since: number): Given => ({ state: 'running', start: since, runningSince: since });

test('a job starts at its plan time or after its last upstream, which is its critical path', () => {
  const jobs = forecast([{}, { usual: 30 }, { on: [0, 1] }, { on: [2], planTime: 100 }]);
  expect(ends(jobs)).toEqual([10, 30, 40, 110]);
  expect(pathTo(jobs[2]).map(({ id }) => id)).toEqual([1, 2]);
  expect(pathTo(jobs[3]).map(({ id }) => id)).toEqual([3]);
});

test('a freed slot goes to the highest priority, also one that the same moment has released', () => {
  expect(ends(forecast([running(0), {}, { on: [0], priority: 9 }], { slots: 1 }))).toEqual([10, 30, 20]);
});

test('under constant load a backfill gets one slot in ten', () => {
  const jobs = forecast([{ backfill: 1 }, { backfill: 1 }, ...Array.from({ length: 30 }, () => ({}))], {
    slots: 1,
  });
  expect(ends(jobs).slice(0, 3)).toEqual([100, 200, 10]);
});

test('projects take turns in a full pool, each within its limit', () => {
  const jobs = [1, 1, 1, 2].map((projectId) => ({ projectId }));
  expect(ends(forecast(jobs, { slots: 1 }))).toEqual([10, 30, 40, 20]);
  const projectLimits = new Map([
    [1, 2],
    [2, 0],
  ]);
  expect(ends(forecast(jobs, { projectLimits }))).toEqual([10, 10, 20, 'project_limit 3']);
});

test('a job that needs no worker takes no slot', () => {
  expect(ends(forecast([running(0), { pool: null, usual: 0 }], { slots: 1 }))).toEqual([10, 0]);
});

test('an overdue job is expected to need a quarter of that time again', () => {
  const endAt = (now: number) => forecast([running(0)], { now })[0].end;
  expect([5, 10, 14, 50].map(endAt)).toEqual([10, 10, 15, 60]);
});

test('no history leaves a lower bound, which can still prove a miss', () => {
  const jobs = forecast([{ usual: null }, { on: [0], deadline: 15 }, { on: [1], deadline: 15 }]);
  expect(ends(jobs)).toEqual(['no_history 0', 'no_history 0', 'no_history 0']);
  expect(jobs.map((job) => isAtRisk(job))).toEqual([false, false, true]);
});

test('a wait for a signal is named below it, before a lack of history', () => {
  const signal: Given = { pool: null, usual: 0, cause: { kind: 'signal', root: forecast([{}])[0] } };
  expect(ends(forecast([signal, { on: [0], usual: null }]))).toEqual(['signal 0', 'signal 0']);
});

test('a pool with no worker blocks its jobs and all below them, which take no slot', () => {
  const jobs = forecast([{ usual: null }, { pool: 'gpu' }, { on: [0, 1] }, { on: [2] }, {}], { slots: 1 });
  expect(ends(jobs)).toEqual(['no_history 0', 'no_worker 1', 'no_worker 1', 'no_worker 1', 10]);
});

test('what waits for a job that will be skipped for overtime waits for the next that runs', () => {
  const slot = (planTime: number): Given => ({ taskId: 99, planTime, skipOnOvertime: true });
  const jobs = forecast([slot(0), slot(6), slot(12), slot(18), { on: [1] }, { on: [3] }]);
  expect(ends(jobs)).toEqual([10, 'will_skip 1', 22, 'will_skip 3', 32, 'not_generated 5']);
});

test('a job that will wait too long gives up its places, and blocks its downstream', () => {
  const single = { taskId: 99, maxActive: 1 };
  const jobs = forecast([running(0), { ...single, timesOutAt: 5 }, { on: [1] }, single], { slots: 1 });
  expect(ends(jobs)).toEqual([10, 'will_time_out 1', 'will_time_out 1', 20]);
});

test('a margin brings a warning forward, and a warning ends only when the forecast is well clear', () => {
  const risk = (usual: number, isWarned: boolean) =>
    isAtRisk(forecast([{ usual, deadline: 100, margin: 20 }])[0], isWarned);
  expect([risk(81, false), risk(79, false), risk(79, true), risk(74, true)]).toEqual([
    true,
    false,
    true,
    false,
  ]);
});

test('the job most behind its usual time is responsible, or the longest where none is behind', () => {
  const chain = (first: Given, now: number) =>
    forecast([first, { on: [0], usual: 50 }, { on: [1] }], { now });
  expect(blamer()(chain(running(0), 20)[2]).id).toBe(0);
  expect(blamer()(chain(running(0), 5)[2]).id).toBe(1);
});

test('a chain of 100,000 needs no deep stack', () => {
  const chain = (first: Given) =>
    forecast(Array.from({ length: 100_000 }, (_, n) => (n ? { on: [n - 1] } : first)));
  expect(blamer()(chain({ usual: 20 }).at(-1)!).id).toBe(0);
  expect(chain({ pool: 'gpu' }).at(-1)!.cause!.kind).toBe('no_worker');
});

test("a job waits until each of its connections has room, and takes no other job's slot meanwhile", () => {
  const jobs = [['x'], ['x', 'y'], ['y'], [], ['closed'], ['open']].map((connections) => ({ connections }));
  const connectionLimits = new Map(Object.entries({ x: 1, y: 1, closed: 0 }));
  expect(ends(forecast(jobs, { slots: 3, connectionLimits }))).toEqual([
    10,
    20,
    10,
    10,
    'connection_limit 4',
    20,
  ]);
});
