import type { ChangeKind, ChangeRequest } from '../../runtime/changes/kind';
import type { PublishAnswer } from '../publishing/publish';
import { answerWithoutTasks } from './no-tasks';

/** Ends the need for approval. Only an approval carries it out. */
export const switchOff: ChangeKind<ChangeRequest & { projectId: number }, PublishAnswer, number, never> = {
  name: 'switch_off',
  plan: (_snapshot, { projectId, dryRun }) =>
    Promise.resolve({
      answer: answerWithoutTasks(dryRun),
      taskIds: [],
      decision: projectId,
      batches: [],
    }),
  async commit(tx, projectId) {
    await tx.query('DELETE FROM approval_rule WHERE project_id = $1', [projectId]);
  },
  carryOut: () => Promise.resolve(),
};
