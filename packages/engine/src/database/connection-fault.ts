import { isNativeError } from 'node:util/types';
import pg from 'pg';
import { QueryFailedError } from 'typeorm';

/** The database is away, full, busy or shutting down: nothing was wrong with the statement itself. */
export function isConnectionFault(error: unknown): boolean {
  if (error instanceof QueryFailedError) return isConnectionFault(error.driverError);
  if (error instanceof pg.DatabaseError) return /^(08|25006|25P03|40|53|55P03|57|58)/.test(error.code ?? '');
  if (!isNativeError(error)) return false;
  // Where a name has several addresses, there is an error for each.
  if ('errors' in error && Array.isArray(error.errors)) return error.errors.some(isConnectionFault);
  return 'syscall' in error || /connect|timeout expired|not queryable/i.test(error.message);
}
