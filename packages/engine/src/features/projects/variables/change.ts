import type { Confirmable } from '@daywheel/core/api/confirmation';
import type { VariableRemoval } from '@daywheel/core/api/variables';
import { MAX_LISTED, MAX_VARIABLE_NAME_LENGTH, MAX_VARIABLES } from '@daywheel/core/limits';
import { msg, sentences } from '@daywheel/core/messages/message';
import { isVariableName } from '@daywheel/core/parameters/project-variables';
import { Refusal } from '@daywheel/core/refusal';
import { suggestion } from '@daywheel/core/suggestion';
import type { Queryable } from '../../../database/connection';
import { SET_VARIABLES, variableNames } from '../../../lifecycle/reads/variables';
import { Confirmation } from '../../../runtime/confirmation';
import type { Engine } from '../../../runtime/engine';
import { awaitFreshTables } from '../../publishing/tables/stale';
import { type TaskCode, usersOfVariables } from '../../publishing/variable-users';

export interface VariableRequest {
  projectId: number;
  name: string;
  /** Who makes the change. */
  by: string;
}

/** A variable may name a schema or a table, so the project's SQL is to be read again. */
const RECORD = `WITH change AS (
    INSERT INTO variable_change (project_id, name, old_value, value, changed_at, changed_by)
    VALUES ($1, $2, $3, $4, $5, $6) RETURNING id
  ), kept AS (
    INSERT INTO variable SELECT $1, $2, id FROM change WHERE $4::text IS NOT NULL
    ON CONFLICT (project_id, name) DO UPDATE SET change_id = excluded.change_id
  ), removed AS (DELETE FROM variable WHERE project_id = $1 AND name = $2 AND $4::text IS NULL)
  INSERT INTO stale_tables (project_id, changed_by) VALUES ($1, $6)
  ON CONFLICT (project_id) DO UPDATE SET revision = excluded.revision, changed_by = excluded.changed_by`;

/** Gives the value before. The writer's lock keeps the history in order, and the count within its limit. */
async function change(
  engine: Engine,
  { projectId, name, by }: VariableRequest,
  value: string | null,
): Promise<string | null> {
  const before = await engine.transact(async (tx) => {
    const [found] = await tx.query<{ value: string | null; count: number }>(
      `SELECT (SELECT c.value FROM ${SET_VARIABLES} WHERE v.project_id = $1 AND v.name = $2) AS value,
         (SELECT count(*) FROM variable WHERE project_id = $1) AS count`,
      [projectId, name],
    );
    const old = found!.value;
    if (old === value) return old;
    if (old === null && found!.count >= MAX_VARIABLES)
      throw new Refusal('too_large', msg('too_many_variables', { most: MAX_VARIABLES }));
    await tx.query(RECORD, [projectId, name, old, value, tx.now, by]);
    tx.signals.add('changed');
    return old;
  });
  await awaitFreshTables(engine, projectId);
  return before;
}

/** Gives the value before. Setting the same value again changes nothing. */
export async function setVariable(
  engine: Engine,
  request: VariableRequest,
  value: string,
): Promise<string | null> {
  if (!isVariableName(request.name))
    throw new Refusal('invalid', msg('project_variable_name_rule', { most: MAX_VARIABLE_NAME_LENGTH }));
  return change(engine, request, value);
}

/** The current version of each online task, and any earlier one that its timeline keeps in effect. */
function codeInEffect(db: Queryable, projectId: number, now: number): Promise<TaskCode[]> {
  return db.query(
    `SELECT t.name, v.definition, v.source, v.bundle_hash AS "bundleHash" FROM task t JOIN version v ON v.task_id = t.id
     WHERE t.project_id = $1 AND (v.id = t.version_id AND t.state <> 'offline' OR v.number = ANY(ARRAY(
       SELECT (segment->>'version')::int FROM jsonb_array_elements(t.timeline::jsonb) WITH ORDINALITY AS s (segment, place)
       WHERE (t.timeline::jsonb->place::int->>'from')::bigint > $2
     ))) ORDER BY t.name`,
    [projectId, now],
  );
}

/** Says which tasks use it. A confirmation is refused if others have come to since its preview. */
export async function removeVariable(
  engine: Engine,
  request: VariableRequest & Confirmable,
): Promise<VariableRemoval> {
  const { projectId, name } = request;
  const known = await variableNames(engine, projectId);
  if (!known.includes(name))
    throw new Refusal('not_found', sentences(msg('no_such_variable', { name }), suggestion(name, known)));
  const now = engine.clock.now();
  const users = await usersOfVariables(engine, await codeInEffect(engine, projectId, now));
  const tasks = [...new Set(users.get(name))];
  const previewed = new Confirmation(request, now).check(() => tasks);
  if (!request.dryRun) await change(engine, request, null);
  return { usedBy: tasks.slice(0, MAX_LISTED), usedByCount: tasks.length, ...previewed };
}
