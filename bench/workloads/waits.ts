import { chmodSync, writeFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { MAX_PROBES_AT_ONCE } from '@daywheel/core/limits';
import { MINUTE } from '@daywheel/core/time/duration';
import { temporaryFolder } from '../../e2e/support/folders';
import { type Figure, repeated, spread, timed, whole } from '../support/figures';
import { cpuMillisecondsOf, familyOf } from '../support/processes';
import { many } from '../support/graphs';
import { Rig } from '../support/rig';

const WAITS = 10_000;
const HANGING = 200;
const ARRIVALS = 20;

function dropFolder(): string {
  const folder = temporaryFolder({});
  chmodSync(folder, 0o755);
  return folder;
}

/** Each task waits for a file of its own, at the default interval. Its code reads a value, which its probes must not fetch. */
export async function waits(): Promise<Figure[]> {
  const rig = await Rig.start();
  const drop = dropFolder();
  await rig.schedule(
    'default',
    many(WAITS, (n) => ({
      shell: 'echo ${previous.rows ?? 0}',
      wait_for: { file: `${drop}/t${n}_\${bizdate}.done` },
    })),
  );
  await rig.until(`SELECT FROM wait HAVING count(probed_at) = ${WAITS}`, [], 1000);
  // Otherwise PostgreSQL tidies up after the push during the minute that is measured.
  await rig.sql('VACUUM ANALYZE');
  await delay(20_000);

  const family = (): number[] => familyOf(rig.product.process.pid!);
  const [from, before] = [Date.now(), cpuMillisecondsOf(family())];
  await delay(MINUTE);
  const busy = (100 * (cpuMillisecondsOf(family()) - before)) / (Date.now() - from);
  const [counts] = await rig.sql<{ probed: number; attempts: number }>(
    `SELECT (SELECT count(*)::int FROM wait WHERE probed_at > $1 AND answer LIKE '%file_absent%') AS probed,
       (SELECT count(*)::int FROM attempt) AS attempts`,
    [from],
  );
  return [
    {
      what: `${whole(WAITS)} instances that wait for a file, probed each minute`,
      result: `${busy.toFixed(1)}% of a core for ${whole(counts!.probed)} probes, ${counts!.attempts} attempts`,
    },
  ];
}

/** From a file's arrival and "probe now" to its task's success, before and while another project's probes hang. */
export async function waitsBesideHanging(): Promise<Figure[]> {
  const rig = await Rig.start();
  const drop = dropFolder();
  const arrivals = async (project: string): Promise<number[]> => {
    await rig.schedule(
      project,
      many(ARRIVALS, (n) => ({ shell: 'true', wait_for: { file: `${drop}/${project}_${n}` } })),
    );
    const own = 'wait w JOIN project p ON p.id = w.project_id AND p.name = $1';
    await rig.until(`SELECT FROM ${own} HAVING count(probed_at) = ${ARRIVALS}`, [project]);
    const waiting = await rig.sql<{ id: number; target: string }>(
      `SELECT instance_id::int AS id, target FROM ${own}`,
      [project],
    );
    return repeated(ARRIVALS, (n) =>
      timed(async () => {
        const params = { instanceId: waiting[n]!.id };
        writeFileSync(waiting[n]!.target, '');
        await rig.api.call('POST /instances/:instanceId/operations', {
          params,
          body: { operation: 'probe' },
        });
        while ((await rig.api.call('GET /instances/:instanceId', { params })).state !== 'succeeded')
          await delay(5);
      }),
    );
  };
  const alone = await arrivals('alone');
  await rig.schedule(
    'hanging',
    many(HANGING, () => ({ virtual: true, wait_for: { shell: 'sleep 600' } })),
  );
  await rig.until(`SELECT FROM wait HAVING count(worker_id) = ${MAX_PROBES_AT_ONCE}`);
  return [
    {
      what: `"Probe now" to the task's success, while another project has ${HANGING} probes that hang`,
      result: spread(await arrivals('beside')),
      baseline: `alone: ${spread(alone)}`,
    },
  ];
}
