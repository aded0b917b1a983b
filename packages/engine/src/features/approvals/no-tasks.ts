import { summaryOf } from '../publishing/file-diffs';
import type { PublishAnswer } from '../publishing/publish';

/** What an approval answers if its request publishes nothing. */
export function answerWithoutTasks(dryRun = false): PublishAnswer {
  return {
    applied: !dryRun,
    changes: [],
    unchanged: 0,
    changedFiles: [],
    files: summaryOf([]),
    folderChanged: false,
  };
}
