import { MINUTE } from '@daywheel/core/time/duration';
import type { Queryable } from '../database/connection';
import { isConnectionFault } from '../database/connection-fault';
import { holdSinceBackup } from '../lifecycle/transitions/restore-hold';
import type { Engine } from '../runtime/engine';

/**
 * A failover starts a new WAL timeline, as a point-in-time recovery does. After less downtime than this, it is
 * taken for a failover.
 */
const LONGEST_FAILOVER = 5 * MINUTE;

/** A standby may lag by a few of the servers' heartbeats, which come every two seconds from each. */
const BEATS_LOST_IN_FAILOVER = 5;

/**
 * Workers outlast a restore, with attempts whose ids the database will give out again. So none is taken back: each
 * kills what it runs and registers afresh, and what the backup shows as running counts as lost.
 */
const DISOWN_WORKERS = `WITH checked AS (UPDATE installation SET leases_checked_at = now())
  UPDATE worker SET key_hash = NULL, connection = connection + 1, lease_until = now() WHERE lease_until IS NOT NULL`;

/** Identifies the database. A field is null if PostgreSQL does not reveal it. */
interface Place {
  /** The ids of the cluster, the database and a table. Loading a dump always changes at least one of them. */
  home: string | null;
  walTimeline: string | null;
}

interface Stored extends Place {
  aliveAt: number | null;
  beats: number;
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
    'SELECT home, wal_timeline AS "walTimeline", alive_at AS "aliveAt", beats FROM installation',
  );
  return stored!;
}

function hasMoved(stored: Stored, place: Place, now: number): boolean {
  const moved = (key: keyof Place): boolean => !!stored[key] && !!place[key] && stored[key] !== place[key];
  return moved('home') || (moved('walTimeline') && now - (stored.aliveAt ?? now) > LONGEST_FAILOVER);
}

/**
 * Detects a restore, and holds what fell due since the backup. The signs are that the database's identity has
 * changed, that it has fewer heartbeats than Redis saw, or `isKnown`. A server calls this before it schedules, and
 * before it lets a worker join, so nothing can start first.
 */
export async function noticeRestore(engine: Engine, isKnown = false): Promise<void> {
  // Redis is read first, so that a database that has lost nothing is never behind it.
  const [place, recorded] = await Promise.all([findPlace(engine), engine.queue.recordedHeartbeats()]);
  const wentBack = ({ beats }: Stored): boolean => recorded > beats + BEATS_LOST_IN_FAILOVER;
  const seen = await readStored(engine);
  if (!isKnown && !wentBack(seen) && seen.home === place.home && seen.walTimeline === place.walTimeline)
    return;
  await engine.transact(async (tx) => {
    const stored = await readStored(tx);
    if (isKnown || wentBack(stored) || hasMoved(stored, place, tx.now)) {
      engine.log.warn('the database was restored: what fell due since the backup is held for an operator');
      await holdSinceBackup(tx);
      await tx.query(DISOWN_WORKERS);
    }
    await tx.query('UPDATE installation SET home = $1, wal_timeline = $2, beats = greatest(beats, $3)', [
      place.home,
      place.walTimeline,
      recorded,
    ]);
  });
}
