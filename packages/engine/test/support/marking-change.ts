import { msg } from '@daywheel/core/messages/message';
import type { ChangeKind, ChangeRequest } from '../../src/runtime/changes/kind';

export interface Marking extends ChangeRequest {
  tasks: string[];
  mark: string;
  weight?: number;
}

/** What a test does while a change is planned, and before each of its batches. */
export const hooks = { onPlan: async (_mark: string) => {}, onBatch: async (_mark: string) => {} };

/** A kind of change that adds a tag to tasks, one in each batch. It answers with the tags that they had. */
export const marking: ChangeKind<Marking, { before: string[]; note: unknown }, string, number> = {
  name: 'marking',
  async plan(snapshot, { tasks, mark, weight = 0 }) {
    snapshot.weigh(weight);
    const rows = await snapshot.query<{ id: number; tags: string[] }>(
      'SELECT id, tags FROM task WHERE name = ANY($1) ORDER BY name',
      [tasks],
    );
    await hooks.onPlan(mark);
    const taskIds = rows.map(({ id }) => id);
    const answer = { before: rows.map(({ tags }) => tags.join('')), note: msg('change_cancelled') };
    return { answer, taskIds, decision: mark, batches: taskIds };
  },
  async carryOut(tx, taskId, { decision }) {
    await hooks.onBatch(decision);
    await tx.query('UPDATE task SET tags = tags || $2::text WHERE id = $1', [taskId, decision]);
  },
};
