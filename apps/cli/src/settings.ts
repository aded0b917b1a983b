import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { DAY, parseDuration } from '@daywheel/core/time/duration';
import { type Flags, setting } from './setting';

const text = (value: string): string => value;

function folder(value: string): string {
  return value.startsWith('~/') ? join(homedir(), value.slice(2)) : resolve(value);
}

function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new Refusal('invalid', msg('setting_not_in_range', { value, least, most }));
  };
}

function oneOf<Choice extends string>(...choices: Choice[]): (value: string) => Choice {
  return (value) => {
    const choice = choices.find((each) => each === value.toLowerCase());
    if (choice) return choice;
    throw new Refusal('invalid', msg('setting_not_a_choice', { value, choices }));
  };
}

/** The message leaves the value out, since it may hold a password. */
function address(...schemes: string[]): (value: string) => string {
  return (value) => {
    if (schemes.some((scheme) => value.startsWith(`${scheme}://`))) return value;
    throw new Refusal('invalid', msg('setting_not_an_address', { scheme: schemes[0]! }));
  };
}

function keepingTime(value: string): number {
  if (value.toLowerCase() === 'forever') return Infinity;
  const duration = parseDuration(value);
  // "6m" means six minutes. Someone who meant six months would lose history for good, so short times are refused.
  if (duration >= DAY) return duration;
  throw new Refusal('invalid', msg('setting_under_a_day', { value }));
}

function byteCount(value: string): number {
  const [, count, unit = ''] = /^(\d+(?:\.\d+)?) ?([mg])(?:i?b)?$/i.exec(value) ?? [];
  if (Number(count) > 0) return Number(count) * 2 ** (unit.toLowerCase() === 'g' ? 30 : 20);
  throw new Refusal('invalid', msg('setting_not_a_size', { value }));
}

export function parseSecretKey(value: string): Buffer {
  if (/^[\da-f]{64}$/i.test(value)) return Buffer.from(value, 'hex');
  throw new Refusal('invalid', msg('setting_not_a_key'));
}

/** On macOS, the user that PostgreSQL runs as cannot reach a folder inside root's home. */
const DEFAULT_DATA_DIR =
  process.platform === 'darwin' && process.getuid?.() === 0 ? '/var/db/daywheel' : '~/.daywheel';

export const defaultDataDir = (): string => folder(DEFAULT_DATA_DIR);

/** Every flag and variable that configures Daywheel. Each is also listed in docs/settings.md. */
export const settings = {
  dataDir: setting({
    variable: 'DAYWHEEL_DATA_DIR',
    flag: '--data-dir <folder>',
    help: 'where the one-machine set-up keeps its data',
    fallback: DEFAULT_DATA_DIR,
    parse: folder,
  }),
  host: setting({
    variable: 'DAYWHEEL_HOST',
    flag: '--host <address>',
    help: 'the address to listen on',
    fallback: '127.0.0.1',
    parse: text,
  }),
  port: setting({
    variable: 'DAYWHEEL_PORT',
    flag: '--port <number>',
    help: 'the port of the console and the API, or 0 for any free one',
    fallback: '7420',
    parse: wholeNumber(0, 65_535),
  }),
  publicUrl: setting({
    variable: 'DAYWHEEL_PUBLIC_URL',
    flag: '--public-url <address>',
    help: 'where people reach the console, for the links in alerts',
    parse: (value) => address('https', 'http')(value).replace(/\/+$/, ''),
  }),
  trustProxy: setting({
    variable: 'DAYWHEEL_TRUST_PROXY',
    flag: '--trust-proxy <addresses>',
    help: 'the proxies whose X-Forwarded-* headers are believed',
    parse: text,
  }),
  keepLogs: setting({
    variable: 'DAYWHEEL_KEEP_LOGS',
    flag: '--keep-logs <duration>',
    help: "how long tasks' logs are kept, or forever",
    fallback: '30d',
    parse: keepingTime,
  }),
  keepInstances: setting({
    variable: 'DAYWHEEL_KEEP_INSTANCES',
    flag: '--keep-instances <duration>',
    help: 'how long ended instances are kept, or forever',
    fallback: '400d',
    parse: keepingTime,
  }),
  keepAudit: setting({
    variable: 'DAYWHEEL_KEEP_AUDIT',
    flag: '--keep-audit <duration>',
    help: 'how long the audit log is kept, or forever',
    fallback: '730d',
    parse: keepingTime,
  }),
  pool: setting({
    variable: 'DAYWHEEL_POOL',
    flag: '--pool <name>',
    help: 'the pool whose tasks this worker runs',
    fallback: 'default',
    parse: text,
  }),
  concurrency: setting({
    variable: 'DAYWHEEL_CONCURRENCY',
    flag: '--concurrency <number>',
    help: 'how many tasks run at once',
    fallback: '16',
    parse: wholeNumber(1, 1000),
  }),
  taskUser: setting({
    variable: 'DAYWHEEL_TASK_USER',
    flag: '--task-user <name>',
    help: 'under root, the system user that tasks run as, in place of nobody',
    parse: text,
  }),
  isolation: setting({
    variable: 'DAYWHEEL_ISOLATION',
    flag: '--isolation <kind>',
    help: "sandbox, or none to give every project's tasks all that the worker's account has",
    parse: oneOf('sandbox', 'none'),
  }),
  taskMemory: setting({
    variable: 'DAYWHEEL_TASK_MEMORY',
    flag: '--task-memory <size>',
    help: "the most memory that one attempt may use; 90% of the machine's by default",
    parse: byteCount,
  }),
  taskProcesses: setting({
    variable: 'DAYWHEEL_TASK_PROCESSES',
    flag: '--task-processes <number>',
    help: 'the most processes and threads that one attempt may have; 4096 by default',
    parse: wholeNumber(8, 1_000_000),
  }),
  workDir: setting({
    variable: 'DAYWHEEL_WORK_DIR',
    flag: '--work-dir <folder>',
    help: "where tasks' working folders are made",
    parse: folder,
  }),
  drainTimeout: setting({
    variable: 'DAYWHEEL_DRAIN_TIMEOUT',
    flag: '--drain-timeout <duration>',
    help: 'how long running tasks get to finish after SIGTERM',
    fallback: '1m',
    parse: parseDuration,
  }),
  logLevel: setting({
    variable: 'DAYWHEEL_LOG_LEVEL',
    flag: '--log-level <level>',
    help: 'debug, info, warn or error',
    fallback: 'info',
    parse: oneOf('debug', 'info', 'warn', 'error'),
  }),
  databaseUrl: setting({
    variable: 'DATABASE_URL',
    help: 'your own PostgreSQL',
    parse: address('postgres', 'postgresql'),
  }),
  redisUrl: setting({
    variable: 'REDIS_URL',
    help: 'your own Redis (an address or the path of a socket), or "none" to queue in PostgreSQL',
    parse: (value) => (value === 'none' || value.startsWith('/') ? value : address('redis', 'rediss')(value)),
  }),
  secretKey: setting({
    variable: 'DAYWHEEL_SECRET_KEY',
    help: 'the key that encrypts secrets',
    parse: parseSecretKey,
  }),
  adminPassword: setting({
    variable: 'DAYWHEEL_ADMIN_PASSWORD',
    help: 'the password that admin is created with',
    parse: text,
  }),
  url: setting({
    variable: 'DAYWHEEL_URL',
    help: 'the server that the CLI talks to',
    parse: address('http', 'https'),
  }),
  token: setting({
    variable: 'DAYWHEEL_TOKEN',
    help: 'the API token that the CLI signs in with',
    parse: text,
  }),
};

export interface WorkerSettings {
  taskUser?: string;
  workDir?: string;
  isolation?: 'sandbox' | 'none';
}

/** A worker's own settings, or else those of the `daywheel start` that it joins. */
export function workerSettings(flags: Flags, joined: WorkerSettings = {}): WorkerSettings {
  return {
    taskUser: settings.taskUser.read(flags) ?? joined.taskUser,
    workDir: settings.workDir.read(flags) ?? joined.workDir,
    isolation: settings.isolation.read(flags) ?? joined.isolation,
  };
}
