import type { DraftEntry } from '@daywheel/core/api/saved-drafts';
import { type TaskDefinition, taskType } from '@daywheel/core/definition/task';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '@daywheel/engine/database/connection';

const LATEST_KEPT = 20;

interface Kept {
  revision: number;
  draft: TaskDefinition;
  saved?: { at: number; by: string };
}

const KEEP_UNLESS_SAME = `
  INSERT INTO saved_draft (task_id, revision, type, definition, saved_at, saved_by)
  SELECT $1, $2, $3, $4, $5, $6 WHERE $4::jsonb IS DISTINCT FROM (
    SELECT definition FROM saved_draft WHERE task_id = $1 ORDER BY revision DESC LIMIT 1)
  ON CONFLICT DO NOTHING`;

// Removes old drafts, but keeps each user's latest of each task type, so that frequent saves do not push those out.
const FORGET_OLD = `
  DELETE FROM saved_draft WHERE task_id = $1
    AND revision NOT IN (SELECT revision FROM saved_draft WHERE task_id = $1 ORDER BY revision DESC LIMIT ${LATEST_KEPT})
    AND revision NOT IN (SELECT max(revision) FROM saved_draft WHERE task_id = $1 GROUP BY saved_by, type)`;

export async function keepDrafts(db: Queryable, taskId: number, drafts: Kept[]): Promise<void> {
  for (const { revision, draft, saved } of drafts)
    await db.query(KEEP_UNLESS_SAME, [taskId, revision, taskType(draft), draft, saved?.at, saved?.by]);
  await db.query(FORGET_OLD, [taskId]);
}

export async function listSavedDrafts(db: Queryable, taskId: number, zone: string): Promise<DraftEntry[]> {
  const rows = await db.query<Omit<DraftEntry, 'savedAt'> & { savedAt: number | null }>(
    `SELECT revision, type, saved_at AS "savedAt", saved_by AS "savedBy"
     FROM saved_draft WHERE task_id = $1 ORDER BY revision DESC`,
    [taskId],
  );
  return rows.map((row) => ({
    ...row,
    savedAt: row.savedAt === null ? null : formatTime(row.savedAt, zone),
  }));
}

export async function readSavedDraft(
  db: Queryable,
  taskId: number,
  revision: number,
): Promise<TaskDefinition> {
  const [row] = await db.query<{ definition: TaskDefinition }>(
    'SELECT definition FROM saved_draft WHERE task_id = $1 AND revision = $2::bigint',
    [taskId, revision],
  );
  if (!row) throw new Refusal('not_found', msg('no_such_saved_draft', { revision }));
  return row.definition;
}
