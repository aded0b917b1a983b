import { isNativeError } from 'node:util/types';
import { KnownError } from '@daywheel/core/refusal';

/**
 * Whether the database is unreachable, full, busy or shutting down, and nothing was wrong with the statement
 * itself.
 */
export function isConnectionFault(error: unknown): boolean {
  if (!isNativeError(error) || error instanceof KnownError) return false;
  // TypeORM's wrapper. Importing its class would have each planning thread load all of TypeORM.
  if ('driverError' in error) return isConnectionFault(error.driverError);
  // An error from PostgreSQL is recognised by this field, since its class is lost when it comes from another thread.
  if ('severity' in error && 'code' in error)
    return /^(08|25006|25P03|40|53|55P03|57|58)/.test(String(error.code));
  // Where a name has several addresses, there is an error for each.
  if ('errors' in error && Array.isArray(error.errors)) return error.errors.some(isConnectionFault);
  return 'syscall' in error || /connect|timeout expired|not queryable/i.test(error.message);
}
