import { RECENT_RUNS, usualDuration } from '../../src/forecast/duration';
import { createJob, type Job, link } from '../../src/forecast/job';
import { isAtRisk } from '../../src/forecast/risk';
import { simulate } from '../../src/forecast/simulate';
import { HOUR, MINUTE } from '../../src/time/duration';

const [LAYERS, WIDTH, SLOTS, DAYS] = [10, 50, 16, 30];
const VARIATION = 0.2;
const SLOWDOWNS_A_DAY = 3;
/** Each task of the last layer must end within its ordinary time plus this share of it. */
const SLACK = 0.1;
const LOOK_EVERY = 5 * MINUTE;
/** Times count from midnight. */
const EVENING = -2 * HOUR;

interface Task {
  id: number;
  upstreams: number[];
  planTime: number;
  mean: number;
  deadline: number | null;
}

interface Run {
  start: number;
  end: number;
}

function seeded(seed: number): () => number {
  let state = seed;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

/** What really happens on a day. It shares no code with the forecast. */
function play(tasks: Task[], durations: number[]): Run[] {
  const runs: Run[] = [];
  let left = tasks.toSorted((a, b) => a.planTime - b.planTime || a.id - b.id);
  let ends: number[] = [];
  for (let now = 0; left.length > 0;) {
    const isDone = (id: number): boolean => (runs[id]?.end ?? Infinity) <= now;
    ends = ends.filter((end) => end > now);
    const ready = left.filter(({ planTime, upstreams }) => planTime <= now && upstreams.every(isDone));
    for (const { id } of ready.slice(0, SLOTS - ends.length)) {
      runs[id] = { start: now, end: now + durations[id]! };
      ends.push(now + durations[id]!);
    }
    left = left.filter(({ id }) => !runs[id]);
    now = Math.min(...ends, left.find(({ planTime }) => planTime > now)?.planTime ?? Infinity);
  }
  return runs;
}

function makeTasks(random: () => number): Task[] {
  const pick = (count: number): number => Math.floor(random() * count);
  const tasks = Array.from({ length: LAYERS * WIDTH }, (_, id): Task => {
    const layer = Math.floor(id / WIDTH);
    const upstreams = Array.from({ length: layer && 1 + pick(3) }, () => (layer - 1) * WIDTH + pick(WIDTH));
    const mean = Math.round(MINUTE * 40 ** random());
    return { id, upstreams: [...new Set(upstreams)], planTime: pick(5) * 30 * MINUTE, mean, deadline: null };
  });
  const ordinary = play(
    tasks,
    tasks.map(({ mean }) => mean),
  );
  for (const task of tasks.slice(-WIDTH)) task.deadline = ordinary[task.id]!.end * (1 + SLACK);
  return tasks;
}

/** Sees the usual durations, and no more of the day than has happened by `now`. */
function forecastAt(now: number, tasks: Task[], usual: (number | null)[], runs: Run[]): Job[] {
  const jobs = new Map<number, Job>();
  for (const { id, upstreams, planTime, deadline } of tasks.filter((task) => runs[task.id]!.end > now)) {
    const start = runs[id]!.start <= now ? runs[id]!.start : null;
    const state = start === null ? 'waiting' : 'running';
    const known = { planTime, deadline, start, runningSince: start, usual: usual[id] };
    const job = createJob({ id, taskId: id, state, pool: 'default', ...known });
    for (const upstream of upstreams) if (jobs.has(upstream)) link(jobs.get(upstream)!, job);
    jobs.set(id, job);
  }
  const situation = {
    now,
    jobs: [...jobs.values()],
    pools: new Map([['default', SLOTS]]),
    backfills: new Map(),
  };
  Array.from(simulate(situation));
  return situation.jobs;
}

interface Warning {
  at: number;
  times: number;
}

function watchDay(tasks: Task[], usual: (number | null)[], runs: Run[]): Map<number, Warning> {
  const warnings = new Map<number, Warning>();
  const lastDeadline = Math.max(...tasks.map(({ deadline }) => deadline ?? 0));
  let open = new Set<number>();
  for (let now = 0; now < lastDeadline; now += LOOK_EVERY) {
    const pending = forecastAt(now, tasks, usual, runs).filter(({ deadline }) => now < (deadline ?? 0));
    const risks = pending.filter((job) => isAtRisk(job, open.has(job.taskId)));
    for (const job of risks.filter(({ taskId }) => !open.has(taskId))) {
      const warning = warnings.get(job.taskId) ?? { at: now, times: 0 };
      warnings.set(job.taskId, { ...warning, times: warning.times + 1 });
    }
    open = new Set(risks.map(({ taskId }) => taskId));
  }
  return warnings;
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/**
 * A month of a 500-task graph, after one day to learn from. With `slowdowns`, a few tasks
 * each day take from 30 minutes to 3 hours longer.
 */
export function simulateMonth({ seed, slowdowns }: { seed: number; slowdowns: boolean }) {
  const random = seeded(seed);
  const tasks = makeTasks(random);
  const vary = (): number[] =>
    tasks.map(({ mean }) => Math.round(mean * (1 + VARIATION * (2 * random() - 1))));
  const history = [vary()];
  const errors: number[] = [];
  const lastEndErrors: number[] = [];
  const outcomes: { isMissed: boolean; deadline: number; warning?: Warning }[] = [];

  for (let day = 0; day < DAYS; day++) {
    const usual = tasks.map(({ id }) => usualDuration(history.slice(-RECENT_RUNS).map((past) => past[id]!)));
    const durations = vary();
    for (let n = 0; slowdowns && n < SLOWDOWNS_A_DAY; n++)
      durations[Math.floor(random() * tasks.length)]! += Math.round((0.5 + 2.5 * random()) * HOUR);
    const runs = play(tasks, durations);
    const length = Math.max(...runs.map(({ end }) => end));
    const evening = forecastAt(EVENING, tasks, usual, runs);
    errors.push(...evening.map(({ taskId, end }) => Math.abs(end! - runs[taskId]!.end) / length));
    lastEndErrors.push(Math.abs(Math.max(...evening.map(({ end }) => end!)) - length) / length);
    const warnings = watchDay(tasks, usual, runs);
    for (const { id, deadline } of tasks.slice(-WIDTH))
      outcomes.push({ isMissed: runs[id]!.end > deadline!, deadline: deadline!, warning: warnings.get(id) });
    history.push(durations);
  }

  const misses = outcomes.filter(({ isMissed }) => isMissed);
  const warned = misses.filter(({ warning }) => warning);
  return {
    medianError: median(errors),
    medianErrorOfLastEnd: median(lastEndErrors),
    deadlines: outcomes.length,
    misses: misses.length,
    warned: warned.length,
    medianNotice: median(warned.map(({ deadline, warning }) => deadline - warning!.at)),
    falseAlarms: outcomes.filter(({ isMissed, warning }) => warning && !isMissed).length,
    repeated: outcomes.filter(({ warning }) => warning && warning.times > 1).length,
  };
}
