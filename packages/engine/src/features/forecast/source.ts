import type { Queryable } from '../../database/connection';
import type { Clock } from '../../runtime/clock';

/** The part of an engine that forecasting needs. It is small enough for a thread to create its own. */
export interface Source extends Queryable {
  clock: Clock;
  signals: { on(signal: 'changed', listener: () => void): unknown };
  log: { error(details: { err: unknown }, message: string): unknown };
}
