import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { InstanceView } from '@daywheel/core/api/instances';
import { eventually } from '../packages/engine/test/support/engine';
import { spawnDaywheel } from './support/command';
import { temporaryFolder } from './support/folders';
import { cleanUp, type Product, startProduct } from './support/product';

let product: Product;
beforeAll(async () => {
  product = await startProduct();
});
afterAll(cleanUp);

function reaches(task: string, state: string) {
  return eventually(async () => {
    const instances = await product.json<InstanceView>('instances', '--task', task, '--state', state);
    expect(instances.length).toBeGreaterThan(0);
    return { ...instances.at(-1)!, id: String(instances.at(-1)!.id) };
  });
}

test('whoever is on call finds the cause, and the command that `why` prints puts it right', async () => {
  const source = join(temporaryFolder(), 'source');
  const due = new Date(Date.now() + 8000).toISOString();
  const timing = `schedule: { daily: "${due.slice(11, 19)}" }, effective: immediate`;
  await product.push({
    'tasks.yaml': `timezone: UTC
tasks:
  load: { shell: cat ${source}, ${timing} }
  clean: { shell: "true", depends_on: [load], ${timing} }
  report: { shell: "true", depends_on: [clean], ${timing} }`,
  });
  const load = await reaches('load', 'failed');
  const report = await reaches('report', 'waiting');
  expect(await product.run('attention', '--date', due.slice(0, 10))).toMatch(
    /load #\d+ .* failed.*\n.*It blocks 2 instances/,
  );
  expect(await product.run('blocks', load.id)).toMatch(/2 +default\/report/);

  const explanation = await product.run('why', report.id);
  expect(explanation).toContain('2 levels up, through clean');
  writeFileSync(source, '');
  await product.run(.../To clear it: daywheel (.*)/.exec(explanation)![1].split(' '));
  await reaches('report', 'succeeded');

  const unconfirmed = await product.cli(['instance', 'rerun', load.id, '--downstream']);
  expect(unconfirmed).toMatchObject({ status: 1, stdout: expect.stringContaining('3 instances') });
  expect((await reaches('load', 'succeeded')).attempts).toBe(2);

  const refused = await product.cli(['task', 'offline', 'load', '--yes']);
  expect(refused).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Tasks that are online depend on it'),
  });
  await product.run('task', 'offline', 'load', '--downstream', '--yes');
  expect(await product.json('tasks', '--state', 'offline')).toHaveLength(3);
});

test("a pool's limit holds a run back, and a kill ends it once it runs; the API refuses a second with 409", async () => {
  await product.push({ 'tasks.yaml': 'tasks:\n  slow: { shell: sleep 600 }' });
  await product.run('pool', 'default', '--limit', '0');
  await product.run('run', 'slow');
  const { id } = await reaches('slow', 'queued');
  expect(await product.run('why', id)).toContain('at its limit of 0');
  await product.run('pool', 'default', '--limit', 'none');
  await reaches('slow', 'running');
  expect(await product.json('workers')).toMatchObject([{ state: 'online', running: 1 }]);

  await product.run('instance', 'kill', '--task', 'slow', '--yes', '--comment', 'stuck');
  await reaches('slow', 'failed');
  expect(await product.run('why', id)).toMatch(/was killed by \S+: stuck/);
  const again = await fetch(`${product.url}/api/v1/instances/${id}/operations`, {
    method: 'POST',
    headers: { authorization: `Bearer ${product.token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ operation: 'kill' }),
  });
  expect([again.status, await again.text()]).toEqual([409, expect.stringContaining('Only a running')]);
});

test('a worker for another pool joins the one-machine set-up', async () => {
  await product.push(
    { 'tasks.yaml': 'tasks:\n  train: { shell: echo trained, pool: gpu }' },
    '--project',
    'models',
  );
  const worker = spawnDaywheel(['worker', '--pool', 'gpu', '--data-dir', product.dataDir]);
  try {
    await product.run('run', 'models/train');
    await eventually(async () =>
      expect(await product.json('instances', '--project', 'models')).toMatchObject([{ state: 'succeeded' }]),
    );
    expect(await product.run('forecast', '--task', 'models/train')).toContain('0 unfinished');
  } finally {
    await worker.stop();
  }
});
