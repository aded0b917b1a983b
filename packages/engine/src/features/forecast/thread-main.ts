// The entry point of the thread that forecasts. Its parent is `ForecastThread`.
import { EventEmitter } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import pg from 'pg';
import { systemClock } from '../../runtime/clock';
import { poolConfig } from '../../database/connection';
import { forecastsFrom } from './forecasts';
import type { Source } from './source';
import { KEEPING_ERRORS } from './thread-errors';

const port = parentPort!;
const signals = new EventEmitter();
// The pool drops a connection that broke while idle, and no query has failed.
const pool = new pg.Pool({ ...poolConfig(workerData as string, 4), pipeline: true }).on('error', () => {});

const forecasts = forecastsFrom({
  query: async <Row>(sql: string, params?: unknown[]) => (await pool.query(sql, params)).rows as Row[],
  clock: systemClock,
  signals,
  log: { error: (details, message): unknown => parent.error.asEvent(details, message) },
});

const parent = createBirpc<Source['log'], object>(forecasts, {
  ...KEEPING_ERRORS,
  post: (message) => port.postMessage(message),
  on: (receive) =>
    port.on('message', (message: unknown) =>
      message === 'changed' ? signals.emit(message) : receive(message),
    ),
});
