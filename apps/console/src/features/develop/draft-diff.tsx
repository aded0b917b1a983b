import type { TaskDefinition } from '@daywheel/core/definition/task';
import { writeTaskFile } from '@daywheel/core/definition/task-file';
import type { ReactNode } from 'react';
import { CodeEditor } from '../../editor/code-editor';
import { useDraft } from './draft';
import { useMessages } from './messages';

/** Another text of the task, in red, against what the editor holds, in green. */
export function DraftDiff({ other }: { other: TaskDefinition }): ReactNode {
  const { task, definition } = useDraft();
  return (
    <CodeEditor
      label={useMessages().changes}
      language="yaml"
      original={writeTaskFile([{ name: task.name, definition: other }])}
      value={writeTaskFile([{ name: task.name, definition }])}
    />
  );
}
