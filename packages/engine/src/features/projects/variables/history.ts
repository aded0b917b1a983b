import type { VariableChange } from '@daywheel/core/api/variables';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../../database/connection';

/** Latest first. A variable that has been removed keeps its history. */
export function variableChanges(
  db: Queryable,
  projectId: number,
  { name, after, limit }: { name?: string; after?: string; limit: number },
): Promise<(Omit<VariableChange, 'at'> & { at: number })[]> {
  if (after !== undefined && !/^\d{1,15}$/.test(after))
    throw new Refusal('invalid', msg('invalid_variable_cursor'));
  return db.query(
    `SELECT id, name, old_value AS before, value AS after, changed_at AS at, changed_by AS by,
       approved_by AS "approvedBy" FROM variable_change
     WHERE project_id = $1 AND ($2::text IS NULL OR name = $2) AND ($3::bigint IS NULL OR id < $3) ORDER BY id DESC LIMIT $4`,
    [projectId, name, after === undefined ? null : Number(after), limit],
  );
}
