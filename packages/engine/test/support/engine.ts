import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import pg from 'pg';
import { pino } from 'pino';
import { openEngine } from '../../src/assembly';
import type { EngineOptions } from '../../src/runtime/engine';

export class ManualClock {
  private time: number;

  constructor(start: string) {
    this.time = Date.parse(start);
  }

  now() {
    return this.time;
  }

  set(time: string | number) {
    this.time = typeof time === 'string' ? Date.parse(time) : time;
  }
}

export const adminIn = (environment: string) => ({ name: 'admin', environment, has: () => true });
export const admin = adminIn('prod');

async function onServer(sql: string) {
  const client = new pg.Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

export async function createDatabase() {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await onServer(`CREATE DATABASE ${name}`);
  // Not `new URL`, which refuses the address of a socket.
  const url = process.env.TEST_DATABASE_URL!.replace(/\/\w+(?=\?|$)/, `/${name}`);
  return { url, drop: () => onServer(`DROP DATABASE ${name} WITH (FORCE)`) };
}

/** An engine on a database of its own, which `close` drops. */
export async function createTestEngine(options: Partial<EngineOptions> = {}) {
  const database = await createDatabase();
  const settings = {
    databaseUrl: database.url,
    redisUrl: process.env.TEST_REDIS_URL,
    logger: pino({ level: process.env.TEST_LOG ?? 'error' }),
    ...options,
  };
  const engine = await openEngine(settings);
  return { engine, settings, close: () => engine.close().then(database.drop) };
}

/** Repeats `check` until it stops throwing, and gives its result or, in the end, its last error. */
export async function eventually<T>(check: () => T | Promise<T>, limit = 30_000): Promise<T> {
  const deadline = Date.now() + limit;
  for (;;) {
    const start = Date.now();
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      // A check that starts a process would otherwise take a whole core from what it waits for.
      await delay(Math.min(Math.max(Date.now() - start, 20), 500));
    }
  }
}
