import { type Message, msg } from '@daywheel/core/messages/message';
import { type Problem, Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../database/connection';
import type { ChangeKind, ChangeRequest } from '../../runtime/changes/kind';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { storeEdit, valueBefore, type VariableEdit } from '../projects/variables/store';
import { tasksUsing } from '../projects/variables/users';
import type { Approval } from '../publishing/approval/gate';
import type { PublishAnswer } from '../publishing/publish';
import { answerWithoutTasks } from './no-tasks';

const TASKS_NAMED = 20;

interface Decision {
  edit: VariableEdit;
  requestId: number;
  author: string;
  approver: string;
}

async function refuseIfOutdated(db: Queryable, { edit, requestId }: Decision): Promise<void> {
  if ((await valueBefore(db, edit)) !== edit.before)
    throw new Refusal('conflict', msg('request_outdated', { id: requestId }));
}

async function noteOnUsers(snapshot: Snapshot, edit: VariableEdit): Promise<Message> {
  const names = await tasksUsing(snapshot, edit, snapshot.now);
  if (names.length === 0) return msg('variable_unused');
  const items = names.slice(0, TASKS_NAMED);
  const tasks = msg('list_and_more', { items, more: names.length - items.length });
  return msg(edit.value === null ? 'variable_needed_by' : 'variable_used_by', { tasks });
}

/** Sets or removes a variable, if it still has the value that its request shows. Only an approval carries it out. */
export const editVariable: ChangeKind<
  ChangeRequest & { edit: VariableEdit; clearance: Approval },
  PublishAnswer & { notes: Problem[] },
  Decision,
  never
> = {
  name: 'variable',
  async plan(snapshot, { edit, actor, clearance: { requestId, approver }, dryRun }) {
    const decision = { edit, requestId, author: actor.name, approver: approver.name };
    await refuseIfOutdated(snapshot, decision);
    const notes = dryRun ? [{ message: await noteOnUsers(snapshot, edit) }] : [];
    return { answer: { ...answerWithoutTasks(dryRun), notes }, taskIds: [], decision, batches: [] };
  },
  async commit(tx, decision) {
    await refuseIfOutdated(tx, decision);
    await storeEdit(tx, decision.edit, decision.author, decision.approver);
  },
  carryOut: () => Promise.resolve(),
};
