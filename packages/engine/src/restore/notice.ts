import { MINUTE } from '@daywheel/core/time/duration';
import type { Queryable } from '../database/connection';
import { isConnectionFault } from '../database/connection-fault';
import type { Engine } from '../engine';
import { holdSinceBackup } from './hold';

/** A standby that takes over starts a timeline just as a recovery to a point in time does, but within this time. */
const LONGEST_FAILOVER = 5 * MINUTE;

/** Where the database is. What PostgreSQL would not tell is null. */
interface Place {
  /** Its cluster, database and tables, of which loading a dump always makes some anew. */
  home: string | null;
  walTimeline: string | null;
}

interface Stored extends Place {
  aliveAt: number | null;
}

/** Hosted PostgreSQL may withhold the functions that describe a cluster. */
async function ask(engine: Engine, expression: string): Promise<string | null> {
  try {
    return (await engine.query<{ answer: string }>(`SELECT (${expression})::text AS answer`))[0]!.answer;
  } catch (error) {
    if (isConnectionFault(error)) throw error;
    return null;
  }
}

async function findPlace(engine: Engine): Promise<Place> {
  const cluster = await ask(engine, 'SELECT system_identifier FROM pg_control_system()');
  const tables = await ask(
    engine,
    "SELECT oid || ' ' || 'installation'::regclass::oid FROM pg_database WHERE datname = current_database()",
  );
  return {
    home: tables && `${cluster} ${tables}`,
    walTimeline: await ask(engine, 'left(pg_walfile_name(pg_current_wal_lsn()), 8)'),
  };
}

async function readStored(db: Queryable): Promise<Stored> {
  const [stored] = await db.query<Stored>(
    'SELECT home, wal_timeline AS "walTimeline", alive_at AS "aliveAt" FROM installation',
  );
  return stored!;
}

function wasRestored(stored: Stored, place: Place, now: number): boolean {
  const moved = (key: keyof Place): boolean => !!stored[key] && !!place[key] && stored[key] !== place[key];
  return moved('home') || (moved('walTimeline') && now - (stored.aliveAt ?? now) > LONGEST_FAILOVER);
}

/**
 * Holds what fell due since the backup, if the database is no longer where it last ran or `isKnown` to be restored.
 * A server calls this before it schedules, and a worker before it takes a lease, so nothing can start ahead of it.
 */
export async function noticeRestore(engine: Engine, isKnown = false): Promise<void> {
  const [place, stored] = await Promise.all([findPlace(engine), readStored(engine)]);
  if (!isKnown && stored.home === place.home && stored.walTimeline === place.walTimeline) return;
  await engine.transact(async (tx) => {
    if (isKnown || wasRestored(await readStored(tx), place, tx.now)) {
      engine.log.warn('the database was restored: what fell due since the backup is held for an operator');
      await holdSinceBackup(tx);
    }
    await tx.query('UPDATE installation SET home = coalesce($1, home), wal_timeline = $2', [
      place.home,
      place.walTimeline,
    ]);
  });
}
