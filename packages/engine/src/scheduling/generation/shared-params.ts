// Values that one request gives to several tasks. Each task gets those that it declares, and a workflow gets them all.
import { msg, sentences } from '@daywheel/core/messages/message';
import { checkGivenValues } from '@daywheel/core/parameters/variables';
import { Refusal } from '@daywheel/core/refusal';
import { suggestion } from '@daywheel/core/suggestion';
import { checkWorkflowValues } from '@daywheel/workflow/unfolding/given-values';
import type { Queryable } from '../../database/connection';
import type { Tx } from '../../lifecycle/tx';

type Params = Record<string, string>;

const DECLARED = `SELECT (SELECT bool_or(type = 'workflow') FROM version WHERE id = ANY($1::int[])) IS TRUE AS "hasWorkflow",
  ARRAY(SELECT DISTINCT jsonb_object_keys(definition->'params') FROM version WHERE id = ANY($1::int[])) AS names`;

/** Refuses a value that none of these versions would receive, or that a workflow among them must not. */
export async function checkSharedParams(
  db: Queryable,
  versionIds: number[],
  params: Params = {},
): Promise<void> {
  if (Object.keys(params).length === 0) return;
  const [declared] = await db.query<{ hasWorkflow: boolean; names: string[] }>(DECLARED, [versionIds]);
  const { hasWorkflow, names } = declared!;
  if (!hasWorkflow) return checkGivenValues(params, Object.fromEntries(names.map((name) => [name, ''])));
  checkWorkflowValues(params);
  // A workflow would take a misspelt name too, and the other tasks would run with their defaults.
  for (const name of Object.keys(params)) {
    const meant = !names.includes(name) && suggestion(name, names);
    if (meant)
      throw new Refusal(
        'invalid',
        sentences(msg('task_lacks_parameter', { name }), meant, msg('declare_for_workflow')),
      );
  }
}

/** For instances that this transaction has made. */
export async function shareParams(tx: Tx, ids: number[], params: Params = {}): Promise<void> {
  if (Object.keys(params).length === 0) return;
  await tx.query(
    `UPDATE instance i SET params = (
       SELECT jsonb_object_agg(key, value) FROM version v, jsonb_each($2::jsonb)
       WHERE v.id = i.version_id AND (v.type = 'workflow' OR v.definition->'params' ? key)
     ) WHERE id = ANY($1::bigint[])`,
    [ids, JSON.stringify(params)],
  );
}
