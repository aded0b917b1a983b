import type { Socket } from 'node:net';
import pg from 'pg';
import { connectionConfig } from '../src/database/connection';
import { WatchedClient } from '../src/database/watched-client';
import { createTestEngine, eventually } from './support/engine';

const LOCK = "SELECT pg_advisory_xact_lock(hashtext('daywheel.transitions'))";
const HOLDERS = `SELECT FROM pg_locks l JOIN pg_database d ON d.oid = l.database
  WHERE locktype = 'advisory' AND granted AND datname = current_database()`;

test.concurrent.each<[string, (client: pg.Client, socket: Socket) => unknown]>([
  ['between two statements', () => {}],
  [
    'while it is sent a large result',
    (client, socket) => {
      socket.pause();
      client.query("SELECT repeat('x', 1000) FROM generate_series(1, 100000)", () => {});
    },
  ],
  [
    'halfway through sending a statement',
    (client) => client.connection.parse({ name: '', text: 'SELECT 1', types: [] }, false),
  ],
])('a process that freezes %s loses the lock', async (_, freeze) => {
  const { engine, settings, close } = await createTestEngine();
  const frozen = new WatchedClient(connectionConfig(settings.databaseUrl)).on('error', () => {});
  await frozen.connect();
  await frozen.query(`BEGIN; ${LOCK}`);
  await freeze(frozen, frozen.connection.stream as Socket);
  expect(await engine.transact((tx) => tx.query('SELECT 1 AS one'))).toEqual([{ one: 1 }]);
  frozen.connection.stream.destroy();
  await close();
});

test.concurrent('a statement that is merely slow is left alone, as is the one that waits behind it', async () => {
  const { engine, close } = await createTestEngine();
  const slow = engine.transact((tx) => tx.query('SELECT pg_sleep(11)'));
  await eventually(async () => expect(await engine.query(HOLDERS)).toHaveLength(1));
  await expect(Promise.all([slow, engine.query(LOCK)])).resolves.toHaveLength(2);
  await close();
});

test.concurrent('a statement whose answer never arrives fails, and the next one works', async () => {
  const { engine, close } = await createTestEngine();
  const unanswered = engine.transact((tx) => {
    (tx as unknown as { client: pg.Client }).client.connection.stream.write = () => true;
    return tx.query('SELECT 1');
  });
  await expect(unanswered).rejects.toThrow('gone silent');
  expect(await engine.transact((tx) => tx.query('SELECT 1 AS one'))).toEqual([{ one: 1 }]);
  await close();
});
