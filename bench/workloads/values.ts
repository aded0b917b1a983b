import { randomUUID } from 'node:crypto';
import { type Figure, median, repeated, spread } from '../support/figures';
import { layers, many } from '../support/graphs';
import { handOffsOf, type Run, withDaywheel } from '../support/races';
import { Rig } from '../support/rig';

const LENGTH = 500;
const ROUNDS = 5;

/** Each task is one `date`, as in `chain`. It gives its own time, and repeats the one that it was given. */
async function withValues(rig: Rig): Promise<Run> {
  const project = `values_${randomUUID().slice(0, 8)}`;
  const tasks = many(LENGTH, (n) => ({
    shell: `date +at=%s%N%nbefore=${n > 0 ? `\${up.t${n - 1}.at}` : 0} >> "$DAYWHEEL_VALUES"`,
    ...(n > 0 && { depends_on: [`t${n - 1}`] }),
  }));
  const start = await rig.schedule(project, tasks);
  const OWN = `FROM instance_value v JOIN instance i ON i.id = v.instance_id JOIN project p ON p.id = i.project_id WHERE p.name = $1`;
  await rig.until(`SELECT ${OWN} HAVING count(*) = ${LENGTH}`, [project], 1000);
  const given = await rig.sql<{ at: string; before: string }>(
    `SELECT given::json->>'at' AS at, given::json->>'before' AS before ${OWN} ORDER BY 1`,
    [project],
  );
  if (given.some(({ before }, n) => before !== (given[n - 1]?.at ?? '0')))
    throw new Error('A value was not passed on.');
  return { start, stamps: given.map(({ at }) => Number(at.slice(0, -3)) / 1000) };
}

export async function chainWithValues(): Promise<Figure[]> {
  const rig = await Rig.start();
  const rounds = await repeated(ROUNDS, async () => ({
    plain: handOffsOf(await withDaywheel(rig, layers(LENGTH, 1, 1))),
    passing: handOffsOf(await withValues(rig)),
  }));
  const [plain, passing] = [rounds.flatMap((round) => round.plain), rounds.flatMap((round) => round.passing)];
  return [
    {
      what: 'Chain of 500, each task reading a value and giving one',
      result: spread(passing),
      baseline: `without values: ${median(plain).toFixed(2)} ms`,
      ratio: `${(median(passing) / median(plain)).toFixed(2)}×`,
    },
  ];
}
