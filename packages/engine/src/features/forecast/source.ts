import type { Queryable } from '../../database/connection';
import type { Clock } from '../../runtime/clock';

/** All that forecasting needs of an engine, and little enough for a thread to have its own. */
export interface Source extends Queryable {
  clock: Clock;
  signals: { on(signal: 'changed', listener: () => void): unknown };
  log: { error(details: { err: unknown }, message: string): unknown };
}
