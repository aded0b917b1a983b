import { MAX_VARIABLES } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../../database/connection';
import { SET_VARIABLES } from '../../../lifecycle/reads/variables';
import type { Tx } from '../../../lifecycle/tx';

/** Null stands for not set. */
export interface VariableEdit {
  projectId: number;
  name: string;
  before: string | null;
  value: string | null;
}

/** The value that `value` would replace. Refuses a new variable for which there is no room. */
export async function valueBefore(
  db: Queryable,
  { projectId, name, value }: Omit<VariableEdit, 'before'>,
): Promise<string | null> {
  const [found] = await db.query<{ before: string | null; count: number }>(
    `SELECT (SELECT c.value FROM ${SET_VARIABLES} WHERE v.project_id = $1 AND v.name = $2) AS before,
       (SELECT count(*) FROM variable WHERE project_id = $1) AS count`,
    [projectId, name],
  );
  const { before, count } = found!;
  if (before === null && value !== null && count >= MAX_VARIABLES)
    throw new Refusal('too_large', msg('too_many_variables', { most: MAX_VARIABLES }));
  return before;
}

/** A variable may name a schema or a table, so the project's SQL is to be read again. */
const RECORD = `WITH change AS (
    INSERT INTO variable_change (project_id, name, old_value, value, changed_at, changed_by, approved_by)
    VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id
  ), kept AS (
    INSERT INTO variable SELECT $1, $2, id FROM change WHERE $4::text IS NOT NULL
    ON CONFLICT (project_id, name) DO UPDATE SET change_id = excluded.change_id
  ), removed AS (DELETE FROM variable WHERE project_id = $1 AND name = $2 AND $4::text IS NULL)
  INSERT INTO stale_tables (project_id, changed_by) VALUES ($1, $6)
  ON CONFLICT (project_id) DO UPDATE SET revision = excluded.revision, changed_by = excluded.changed_by`;

export async function storeEdit(tx: Tx, edit: VariableEdit, by: string, approvedBy?: string): Promise<void> {
  await tx.query(RECORD, [edit.projectId, edit.name, edit.before, edit.value, tx.now, by, approvedBy]);
  tx.signals.add('changed');
}
