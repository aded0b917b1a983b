import type { Engine } from '../../runtime/engine';

const BATCH = 1000;

/** Deletes the rows whose ids `chosen` selects, with the cutoff as $1. */
async function* removeRows(
  engine: Engine,
  table: string,
  chosen: string,
  cutoff: number,
): AsyncGenerator<void> {
  const sql = `DELETE FROM ${table} WHERE id = ANY(ARRAY(${chosen} LIMIT ${BATCH})) RETURNING id`;
  while ((await engine.query(sql, [cutoff])).length > 0) yield;
}

const WORKERS = 'SELECT id FROM worker WHERE ended_at < $1';

const TESTED_DRAFTS = `SELECT id FROM version v WHERE number IS NULL AND created_at < $1 AND NOT EXISTS (
  SELECT FROM instance WHERE task_id = v.task_id AND parent_id IS NULL AND version_id = v.id OFFSET 0)`;

const ALERTS = 'SELECT id FROM alert WHERE closed_at < $1 AND NOT standing';

// Entries are numbered in order of time, so only the first need a look.
const AUDIT_ENTRIES = `SELECT id FROM (SELECT id, at FROM audit_entry ORDER BY id LIMIT ${BATCH}) first WHERE at < $1`;

/** What is of use only beside old instances. */
export async function* removeLeftovers(engine: Engine, cutoff: number): AsyncGenerator<void> {
  yield* removeRows(engine, 'worker', WORKERS, cutoff);
  yield* removeRows(engine, 'version', TESTED_DRAFTS, cutoff);
  yield* removeRows(engine, 'alert', ALERTS, cutoff);
}

export function removeAuditEntries(engine: Engine, cutoff: number): AsyncGenerator<void> {
  return removeRows(engine, 'audit_entry', AUDIT_ENTRIES, cutoff);
}

export function removeRequestKeys(engine: Engine, cutoff: number): AsyncGenerator<void> {
  return removeRows(engine, 'request_key', 'SELECT id FROM request_key WHERE created_at < $1', cutoff);
}
