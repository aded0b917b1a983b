import { setTimeout as delay } from 'node:timers/promises';
import { MINUTE } from '@daywheel/core/time/duration';
import { type Cluster, eventually, times, withCluster } from './support/cluster';
import { type Expected, misdeeds, violations } from './support/ledger';
import { SEED } from './support/random';
import { type Fault, SOAK_LEASE, soakFaults } from './support/soak-faults';
import { CALM, SLOTS, soakGraph, WITHOUT_DATA } from './support/soak-graph';
import { EXTERNAL_TASKS, sendSignals, WITHOUT_SIGNAL } from './support/soak-signals';

const TIME_LIMIT = 20 * MINUTE;
/** The faults are spread over this share of the work, so that the last still finds some. */
const STRUCK_SHARE = 0.9;

const FINISHED = `SELECT count(*)::int FROM instance
  WHERE state IN ('succeeded', 'failed') AND version_id NOT IN (SELECT id FROM version WHERE type = 'external')`;
const FAILED = `SELECT name || '@' || plan_time AS instance, reason
  FROM instance i JOIN task t ON t.id = task_id WHERE i.state = 'failed'`;
const WITHOUT_LOG = `SELECT id FROM attempt a WHERE reason IS NULL AND ('log of ' || id || chr(10))::bytea IS DISTINCT FROM
  (SELECT string_agg(content, '' ORDER BY position) FROM log_chunk WHERE attempt_id = a.id)`;

const keptMemory = ({ servers, workers }: Cluster) =>
  Promise.all([servers[0].keptMegabytes(), workers[0].keptMegabytes()]);

/**
 * Lets the faults strike in step with the work, until it is done or the ledger shows a broken promise.
 * Gives the memory that a server and a worker keep halfway.
 */
async function runUnderFaults(cluster: Cluster, faults: Fault[], expected: Map<string, Expected>) {
  const total = expected.size;
  const deadline = Date.now() + TIME_LIMIT;
  const busy = new Map<object, Promise<unknown>>();
  const waiting = [...faults];
  let halfway: Promise<number[]> | undefined;

  for (let finished = 0; finished < total && Date.now() < deadline; await delay(250)) {
    finished = await cluster.query(FINISHED).then(
      ([{ count }]) => count,
      () => finished,
    );
    if (waiting.length + busy.size === 0) cluster.ledger.open(CALM);
    const due = (finished / total / STRUCK_SHARE) * faults.length;
    const next = waiting.findIndex(
      // A fault does not overtake one that waits for the same target.
      ({ targets }, at) =>
        targets.every(
          (target) =>
            !busy.has(target) && !waiting.slice(0, at).some((earlier) => earlier.targets.includes(target)),
        ),
    );
    if (faults.length - waiting.length > due || next < 0 || finished === total) continue;
    if (waiting.length % 5 === 0 && misdeeds(cluster.ledger.entries(), expected).length > 0) break;
    const [fault] = waiting.splice(next, 1);
    if (waiting.length < faults.length / 2) halfway ??= keptMemory(cluster);
    const over = fault.strike().then(() => fault.targets.map((target) => busy.delete(target)));
    for (const target of fault.targets) busy.set(target, over);
  }
  await Promise.all(busy.values());
  cluster.ledger.open(CALM);
  return { struck: faults.filter((fault) => !waiting.includes(fault)), halfway: await halfway };
}

test(
  '20,000 instances on two servers and three workers come through 100 faults',
  () =>
    withCluster(
      2,
      async (cluster) => {
        await Promise.all(times(3, () => cluster.addWorker()));
        const { tasks, expected } = soakGraph(cluster.ledger);
        await cluster.push(tasks);
        const startedAt = Date.now();
        await cluster.setClock('2030-03-02T12:00Z');
        const [{ struck, halfway }, receipts] = await Promise.all([
          runUnderFaults(cluster, soakFaults(cluster), expected),
          sendSignals(cluster, SLOTS, startedAt + TIME_LIMIT),
        ]);

        const failed = await cluster.query(FAILED);
        for (const { instance, reason } of failed)
          expected.get(instance)!.isGivenUp = reason === 'worker_lost';
        const found = violations(cluster.ledger.entries(), expected);
        const kept = await keptMemory(cluster);
        const growth = (['server', 'worker'] as const).map((role, at) => ({
          role,
          halfway: halfway?.[at],
          end: kept[at],
          resident: Math.round(cluster[`${role}s`][0].megabytes),
        }));
        const figures = {
          seed: SEED,
          seconds: Math.round((Date.now() - startedAt) / 1000),
          faults: Object.fromEntries(
            struck.map(({ name }) => [name, struck.filter((other) => other.name === name).length]),
          ),
          attempts: await cluster.query(
            "SELECT coalesce(reason, 'succeeded') AS ended, count(*)::int FROM attempt GROUP BY 1",
          ),
          neverGivenUp: failed.length,
          megabytes: growth,
          violations: found.length,
        };
        process.stdout.write(`${JSON.stringify(figures, null, 2)}\n`);

        expect(found.slice(0, 20)).toEqual([]);
        expect(struck.length).toBeGreaterThanOrEqual(100);
        expect(failed.filter(({ instance }) => !expected.get(instance)!.isNever)).toEqual([]);
        expect(await cluster.query(FINISHED)).toEqual([{ count: expected.size }]);
        expect(await cluster.query(WITHOUT_LOG)).toEqual([]);
        expect(await cluster.query(`SELECT id FROM attempt WHERE exit_code = ${WITHOUT_DATA}`)).toEqual([]);
        expect(await cluster.query('SELECT DISTINCT state FROM wait')).toEqual([{ state: 'met' }]);
        expect(await cluster.query(`SELECT id FROM attempt WHERE exit_code = ${WITHOUT_SIGNAL}`)).toEqual([]);
        expect(await cluster.tally(/^outside/)).toEqual({
          'succeeded 0': EXTERNAL_TASKS.length * SLOTS.length,
        });
        expect(receipts).not.toContain('refused');
        for (const { halfway, end } of growth) expect(end).toBeLessThan(halfway! * 1.25);

        expect(cluster.processes().length).toBeGreaterThanOrEqual(cluster.members.length);
        const outcomes = await Promise.all(cluster.members.map((member) => member.command.stop()));
        expect(outcomes.map(({ status }) => status)).toEqual([0, 0, 0, 0, 0]);
        await eventually(() => expect(cluster.processes()).toEqual([]), 2000);
      },
      { lease: SOAK_LEASE },
    ),
  TIME_LIMIT + 2 * MINUTE,
);
