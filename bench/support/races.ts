import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { temporaryFolder } from '../../e2e/support/folders';
import { type Figure, median, percent, repeated, spread, times, whole } from './figures';
import { type Graph, layers, makefileOf, tasksOf } from './graphs';
import type { Rig } from './rig';
import { Stamps } from './stamps';

/** When a run was due to start, and when each of its tasks ran. */
export interface Run {
  start: number;
  stamps: number[];
}

type Runner = (graph: Graph) => Promise<Run>;

const ROUNDS = 3;

const withXargs: Runner = async ({ size }) => {
  const stamps = new Stamps();
  const start = Date.now();
  execFileSync('xargs', ['-P16', '-n1', 'sh', '-c', stamps.command], { input: 'x\n'.repeat(size) });
  return { start, stamps: await stamps.read(size) };
};

export const withMake: Runner = async (graph) => {
  const stamps = new Stamps();
  const cwd = temporaryFolder({ Makefile: makefileOf(graph, stamps.command) });
  const start = Date.now();
  execFileSync('make', ['-j16'], { cwd });
  return { start, stamps: await stamps.read(graph.size) };
};

export async function withDaywheel(rig: Rig, graph: Graph): Promise<Run> {
  const stamps = new Stamps();
  const start = await rig.schedule(
    `run_${randomUUID().slice(0, 8)}`,
    tasksOf(graph, { shell: stamps.command }),
  );
  return { start, stamps: await stamps.read(graph.size) };
}

/** For tasks without upstreams, dealt out among that many new projects. */
function overProjects(rig: Rig, count: number): Runner {
  return async (graph) => {
    const stamps = new Stamps();
    const run = randomUUID().slice(0, 8);
    const at = Math.ceil((Date.now() + 2000 + count * 80) / 1000) * 1000;
    const share = tasksOf(layers(1, graph.size / count, 0), { shell: stamps.command });
    await repeated(count, (project) => rig.schedule(`run_${run}_${project}`, share, { at }));
    return { start: at, stamps: await stamps.read(graph.size) };
  };
}

/** Runs both in turn, so that whatever else the machine is doing falls on both. */
async function race(ours: Runner, graph: Graph, baseline: Runner): Promise<[ours: Run[], theirs: Run[]]> {
  const rounds = await repeated(ROUNDS, async () => ({
    theirs: await baseline(graph),
    ours: await ours(graph),
  }));
  return [rounds.map((round) => round.ours), rounds.map(({ theirs }) => theirs)];
}

export const rateOf = ({ start, stamps }: Run): number => (stamps.length * 1000) / (stamps.at(-1)! - start);
export const handOffsOf = ({ stamps }: Run): number[] =>
  stamps.slice(1).map((stamp, at) => stamp - stamps[at]!);

export async function raceForRate(
  rig: Rig,
  what: string,
  graph: Graph,
  name: string,
  baseline: Runner,
  runner: Runner = (each) => withDaywheel(rig, each),
): Promise<Figure> {
  const [ours, theirs] = (await race(runner, graph, baseline)).map((runs) => median(runs.map(rateOf))) as [
    number,
    number,
  ];
  return {
    what,
    result: `${whole(ours)} tasks/s`,
    baseline: `${name}: ${whole(theirs)}`,
    ratio: percent(ours / theirs),
  };
}

export function raceWide(rig: Rig, what: string, projects = 1): Promise<Figure> {
  const runner = projects > 1 ? overProjects(rig, projects) : undefined;
  return raceForRate(rig, what, layers(1, 2000, 0), '`xargs -P16`', withXargs, runner);
}

export async function raceChain(rig: Rig, what: string): Promise<Figure> {
  const [ours, theirs] = (await race((graph) => withDaywheel(rig, graph), layers(500, 1, 1), withMake)).map(
    (runs) => runs.flatMap(handOffsOf),
  ) as [number[], number[]];
  return {
    what,
    result: spread(ours),
    baseline: `\`make\`: ${median(theirs).toFixed(2)} ms`,
    ratio: times(median(ours) / median(theirs)),
  };
}
