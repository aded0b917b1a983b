import type { ChangeKind, ChangeRequest } from '../../runtime/changes/kind';
import { summaryOf } from '../publishing/file-diffs';
import type { PublishAnswer } from '../publishing/publish';

/** Ends the need for approval. Only an approval carries it out. */
export const switchOff: ChangeKind<ChangeRequest & { projectId: number }, PublishAnswer, number, never> = {
  name: 'switch_off',
  plan: (_snapshot, { projectId, dryRun }) =>
    Promise.resolve({
      answer: {
        applied: !dryRun,
        changes: [],
        unchanged: 0,
        changedFiles: [],
        files: summaryOf([]),
        folderChanged: false,
      },
      taskIds: [],
      decision: projectId,
      batches: [],
    }),
  async commit(tx, projectId) {
    await tx.query('DELETE FROM approval_rule WHERE project_id = $1', [projectId]);
  },
  carryOut: () => Promise.resolve(),
};
