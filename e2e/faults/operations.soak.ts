import { setTimeout as delay } from 'node:timers/promises';
import { eventually, many, times, withCluster } from './support/cluster';
import { mostAtOnce } from './support/ledger';
import { randomFor } from './support/random';

const POOL_LIMIT = 5;
const MAX_ACTIVE = 2;
const TASKS = 6;

const MISCOUNTED = `SELECT id FROM instance i
  WHERE (state = 'running')::int <> (SELECT count(*) FROM attempt WHERE instance_id = i.id AND ended_at IS NULL)`;

test(
  'kills, reruns, pauses and crashes in random order pass no limit, and leave no slot or instance stuck',
  () =>
    withCluster(1, async (cluster) => {
      const random = randomFor('operations');
      const { ledger } = cluster;
      await Promise.all(times(2, () => cluster.addWorker('default', 4)));
      await cluster
        .api()
        .call('PUT /pools/:pool', { params: { pool: 'default' }, body: { limit: POOL_LIMIT } });
      const task = {
        shell: ledger.script('for n in 1 2 3; do sleep 0.1; note tick; done'),
        schedule: { cron: '0 * 2 3 *' },
        max_active: MAX_ACTIVE,
        rerun: { times: 100, interval: '1s' },
      };
      const holder = { shell: ledger.script(ledger.until('end')) };
      await cluster.push({ root: task, ...many('t', TASKS, { ...task, depends_on: ['root'] }), holder });
      await cluster.setClock('2030-03-02T23:30Z');
      await eventually(() => expect(ledger.entries()).not.toEqual([]));
      const operate = (body: object) =>
        cluster.api().call('POST /projects/:project/instance-operations', {
          params: { project: 'default' },
          body,
        } as never);

      for (let step = 1; step <= 300; step++) {
        const operation = random.pick(['kill', 'rerun', 'pause', 'resume'] as const);
        const rows = await cluster.query("SELECT id::int FROM instance ORDER BY state <> 'running', id");
        const { id } = random.pick(random.chance(0.4) ? rows.slice(0, POOL_LIMIT) : rows);
        await operate({ operation, scope: random.pick(['self', 'both']), ids: [id] });
        if (step % 40 === 0) {
          const member = random.pick(cluster.members);
          await member.kill().then(() => member.start());
        }
        expect(await cluster.query(MISCOUNTED)).toEqual([]);
        await delay(random.below(200));
      }

      await eventually(async () => {
        await operate({ operation: 'resume', filter: {} });
        await operate({ operation: 'rerun', filter: { state: ['failed'] } });
        await delay(1000);
        expect(await cluster.query("SELECT id FROM instance WHERE state <> 'succeeded'")).toEqual([]);
      }, 120_000);
      expect(mostAtOnce(ledger.entries())).toBe(POOL_LIMIT);
      for (const name of ['root', ...times(TASKS, (n) => `t${n}`)]) {
        expect(mostAtOnce(ledger.entries(new RegExp(`^${name}$`)))).toBeLessThanOrEqual(MAX_ACTIVE);
      }

      await Promise.all(times(POOL_LIMIT + 1, () => cluster.run('holder')));
      await cluster.expectTally(/holder/, { 'running 1': POOL_LIMIT, 'queued 0': 1 });
    }),
  300_000,
);
