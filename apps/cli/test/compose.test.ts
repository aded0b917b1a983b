import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CORE_SCHEMA, load, mergeTag } from 'js-yaml';

const read = (path: string) => readFileSync(join(__dirname, '../../..', path), 'utf8');

/** The image, or the command in the compose file, decides these. */
const FIXED = /_(DATA_DIR|WORK_DIR|HOST|PORT|TASK_USER)$/;

test.each([
  ['server-1', 'server'],
  ['server-2', 'server'],
  ['worker', 'worker'],
])('the compose file hands %s each setting that the manual lists for a %s', (service, command) => {
  const listed = read('docs/settings.md')
    .split('\n')
    .map((row) => row.split('|').map((cell) => cell.trim()))
    .filter((cells) => cells[4]?.includes(`\`${command}\``))
    .flatMap((cells) => cells[1].match(/DAYWHEEL_\w+/g) ?? [])
    .filter((variable) => !FIXED.test(variable));
  const { environment } = load(read('docker/compose.yaml'), { schema: CORE_SCHEMA.withTags(mergeTag) })
    .services[service];
  expect(listed).toContain('DAYWHEEL_LOG_LEVEL');
  expect(Object.keys(environment)).toEqual(expect.arrayContaining(listed));
});

test('the compose file gives a worker no credential of the stores, and no network that they are on', () => {
  const { worker, postgres, redis } = load(read('docker/compose.yaml'), {
    schema: CORE_SCHEMA.withTags(mergeTag),
  }).services;
  expect(JSON.stringify(worker.environment)).not.toMatch(/PASSWORD|SECRET_KEY|DATABASE_URL|REDIS_URL/);
  expect([worker.networks, postgres.networks, redis.networks]).toEqual([undefined, ['stores'], ['stores']]);
});
