import { join } from 'node:path';
import { eventually } from '../packages/engine/test/support/engine';
import { startS3 } from '../packages/engine/test/support/s3';
import { daywheel } from './support/command';
import { temporaryFolder } from './support/folders';
import { cleanUp, startProduct } from './support/product';

const STORE = 's3://logs/daywheel';
const SESSION_TOKEN = 'session-token-4711';

let s3: Awaited<ReturnType<typeof startS3>>;
beforeAll(async () => void (s3 = await startS3()));
afterAll(() => cleanUp().then(s3.close));

test('old and new logs move to the store, whose keys no task has, and a backup says so', async () => {
  const before = await startProduct();
  await before.push({
    'tasks.yaml': JSON.stringify({
      tasks: { old: { shell: 'echo from before' }, look: { shell: 'env' } },
    }),
    'flow.dig': '+one:\n  sh>: echo first\n+two:\n  sh>: echo second\n',
  });
  const old = await before.runTask('old');
  await before.stop('SIGTERM');

  const { endpoint, credentials } = s3.options;
  const product = await startProduct({
    dataDir: before.dataDir,
    env: {
      DAYWHEEL_LOG_STORE: `${STORE}/`,
      AWS_ENDPOINT_URL: endpoint,
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
      AWS_SESSION_TOKEN: SESSION_TOKEN,
    },
  });
  const [look, flow] = [await product.runTask('look'), await product.runTask('flow')];
  await eventually(() => expect(s3.objects()).toHaveLength(4));
  const logOf = ({ id }: { id: number }) => product.run('logs', String(id));
  expect(await logOf(old)).toBe('from before\n');
  expect(await logOf(flow)).toMatch(/first\n.*\nsecond\n/);
  expect(await logOf(look)).toMatch(/^PATH=/m);
  expect((await logOf(look)) + product.output()).not.toContain(SESSION_TOKEN);
  expect(await product.run('backup', join(temporaryFolder(), 'backup.tar'))).toContain(
    `Finished logs are in ${STORE}, not in this backup.`,
  );

  await s3.stop();
  expect(await product.cli(['logs', String(old.id), '--follow'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/kept in the log store, .* cannot be read/),
  });
});

test.each([
  [{ DAYWHEEL_LOG_STORE: 'https://logs.example' }, 'DAYWHEEL_LOG_STORE: expected s3://bucket'],
  [{ DAYWHEEL_LOG_STORE: STORE, AWS_ACCESS_KEY_ID: '' }, 'needs AWS_ACCESS_KEY_ID'],
])('a server with %j is refused', async (env, text) => {
  const stores = { DATABASE_URL: process.env.TEST_DATABASE_URL!, DAYWHEEL_SECRET_KEY: 'ab'.repeat(32) };
  const { stderr } = await daywheel(['server', '--port', '0'], { env: { ...stores, ...env } });
  expect(stderr).toContain(text);
});
