import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { settings } from '../src/settings';

const original = process.env;
beforeEach(() => {
  process.env = {};
});
afterAll(() => {
  process.env = original;
});

test('a flag wins over its variable, and that over the default', () => {
  expect(settings.port.read({})).toBe(7420);
  process.env.DAYWHEEL_PORT = '8000';
  expect(settings.port.read({})).toBe(8000);
  expect(settings.port.read({ port: '9000' })).toBe(9000);
});

test('an empty variable counts as unset', () => {
  process.env.DATABASE_URL = '';
  expect(settings.databaseUrl.read()).toBeUndefined();
});

test('a tilde that no shell has expanded still means the home directory', () => {
  expect(settings.dataDir.read({ dataDir: '~/data' })).toBe(join(homedir(), 'data'));
});

test('a bad value is refused under the name by which it was given', () => {
  expect(() => settings.port.read({ port: '80a' })).toThrow(
    '--port: "80a" is not a whole number from 0 to 65535.',
  );
  process.env.DAYWHEEL_CONCURRENCY = '0';
  expect(() => settings.concurrency.read({})).toThrow(/^DAYWHEEL_CONCURRENCY: "0"/);
});

test('a refused credential is not repeated', () => {
  process.env.DATABASE_URL = 'mysql://me:hunter2@db/x';
  expect(() => settings.databaseUrl.read()).toThrow(
    /^DATABASE_URL: expected an address that starts with postgres:\/\/$/,
  );
});

test.each(Object.values(settings))(
  'the manual lists $variable with its flag and default',
  ({ variable, flag, fallback }) => {
    const manual = readFileSync(join(__dirname, '../../../docs/settings.md'), 'utf8');
    const row = manual.split('\n').find((line) => line.startsWith(`| \`${variable}\``));
    for (const fact of [variable, flag?.split(' ')[0], fallback].filter(Boolean)) expect(row).toContain(fact);
  },
);
