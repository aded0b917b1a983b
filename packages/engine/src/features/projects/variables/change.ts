import type { Actor } from '@daywheel/core/actor';
import type { Confirmable } from '@daywheel/core/api/confirmation';
import type { VariableOutcome, VariableRemoval } from '@daywheel/core/api/variables';
import { MAX_LISTED, MAX_VARIABLE_NAME_LENGTH } from '@daywheel/core/limits';
import { msg, sentences } from '@daywheel/core/messages/message';
import { isVariableName } from '@daywheel/core/parameters/project-variables';
import { Refusal } from '@daywheel/core/refusal';
import { suggestion } from '@daywheel/core/suggestion';
import { requiresApproval } from '../../../lifecycle/reads/approval-rule';
import { variableNames } from '../../../lifecycle/reads/variables';
import { Confirmation } from '../../../runtime/confirmation';
import type { Engine } from '../../../runtime/engine';
import { awaitFreshTables } from '../../publishing/tables/stale';
import { askForEdit } from './ask';
import { storeEdit, valueBefore } from './store';
import { tasksUsing } from './users';

export interface VariableRequest {
  projectId: number;
  name: string;
  actor: Actor;
}

/** The writer's lock keeps the history in order, and the count within its limit. */
async function change(
  engine: Engine,
  { projectId, name, actor }: VariableRequest,
  value: string | null,
): Promise<VariableOutcome> {
  const outcome = await engine.transact(async (tx): Promise<VariableOutcome> => {
    const before = await valueBefore(tx, { projectId, name, value });
    const edit = { projectId, name, before, value };
    if (await requiresApproval(tx, projectId)) return { before, request: await askForEdit(tx, edit, actor) };
    if (before !== value) await storeEdit(tx, edit, actor.name);
    return { before };
  });
  await awaitFreshTables(engine, projectId);
  return outcome;
}

/** Setting the same value again changes nothing. */
export async function setVariable(
  engine: Engine,
  request: VariableRequest,
  value: string,
): Promise<VariableOutcome> {
  if (!isVariableName(request.name))
    throw new Refusal('invalid', msg('project_variable_name_rule', { most: MAX_VARIABLE_NAME_LENGTH }));
  return change(engine, request, value);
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
  const tasks = await tasksUsing(engine, request, now);
  const previewed = new Confirmation(request, now).check(() => tasks);
  const waiting = request.dryRun ? undefined : (await change(engine, request, null)).request;
  return { usedBy: tasks.slice(0, MAX_LISTED), usedByCount: tasks.length, request: waiting, ...previewed };
}
