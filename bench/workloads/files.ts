import { duration, type Figure, median, repeated, times } from '../support/figures';
import { layers, tasksOf } from '../support/graphs';
import { rateOf } from '../support/races';
import { Rig } from '../support/rig';
import { Stamps } from '../support/stamps';

const TASKS = 300;

const filesOf = (count: number): Record<string, string> =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`sql/${n % 250}/${n}.sql`, `SELECT ${n};\n`]));

/** Each round is a push that changes one file. The median leaves out the first, which lays the files out. */
async function costOfAttempt(rig: Rig, project: string, count: number, before: string): Promise<number> {
  const costs = await repeated(3, async (round) => {
    const stamps = new Stamps();
    const tasks = Object.entries(tasksOf(layers(1, TASKS, 0), { shell: before + stamps.command }));
    const start = await rig.schedule(
      project,
      Object.fromEntries(tasks.map(([name, task]) => [`${name}_${round}`, task])),
      { files: { ...filesOf(count), 'sql/0/0.sql': `-- ${round}\n` } },
    );
    return 1000 / rateOf({ start, stamps: await stamps.read(TASKS) });
  });
  return median(costs);
}

export async function files(): Promise<Figure[]> {
  const rig = await Rig.start();
  const figures: Figure[] = [];
  const kinds = { reads: 'cat sql/1/1.sql; ', writes: 'echo >> sql/1/1.sql; echo > out.csv; ' };
  for (const [kind, before] of Object.entries(kinds)) {
    const small = await costOfAttempt(rig, `small_${kind}`, 5, before);
    const large = await costOfAttempt(rig, `large_${kind}`, 25_000, before);
    figures.push({
      what: `An attempt that ${kind}, among 25,000 files, 16 at once`,
      result: duration(large),
      baseline: `among 5 files: ${duration(small)}`,
      ratio: times(large / small),
    });
  }
  return figures;
}
