import type { TaskDetail } from '@daywheel/core/api/tasks';
import { Alert, Form } from 'antd';
import { type ReactNode, useState } from 'react';
import { LeaveGuard } from '../../ui/leave-guard';
import { Loaded } from '../../ui/loaded';
import { useTaskInAddress } from '../tasks/task-in-address';
import { CodePanel } from './code/code-panel';
import { ConflictDialog } from './conflict-dialog';
import { ChecksPanel } from './data/check-list';
import { WaitPanel } from './data/wait-panel';
import styles from './develop.module.css';
import { DraftContext, useDraftState } from './draft';
import { DraftNotice } from './draft-notice';
import { EditorHeader } from './editor-header';
import { useMessages } from './messages';
import { useSaving } from './saving';
import { SettingsPanel } from './settings/settings-panel';
import { TestRunPanel } from './test-run-panel';

export function EditorPage(): ReactNode {
  return <Loaded query={useTaskInAddress()}>{(task) => <Editor key={task.id} task={task} />}</Loaded>;
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function Editor({ task }: { task: TaskDetail }): ReactNode {
  const t = useMessages();
  const draft = useDraftState(task);
  const saving = useSaving(draft);
  const [testRun, setTestRun] = useState<number>();
  return (
    <DraftContext value={draft}>
      <EditorHeader saving={saving} onTestRun={setTestRun} />
      {draft.notice && <DraftNotice notice={draft.notice} />}
      {saving.failures.length > 0 && (
        <Alert
          type="error"
          title={t.notSaved}
          description={saving.failures.map((failure, index) => (
            <div key={index}>{failure}</div>
          ))}
        />
      )}
      <div className={styles.editor}>
        <div className={styles.column}>
          <Form key={draft.generation} component="div" layout="vertical" disabled={draft.readOnly}>
            <CodePanel />
          </Form>
          {testRun && (
            <div key={testRun} ref={reveal} className={styles.testRun}>
              <TestRunPanel instanceId={testRun} />
            </div>
          )}
          <Form
            key={`data ${draft.generation}`}
            component="div"
            layout="vertical"
            disabled={draft.readOnly}
            className={styles.column}
          >
            <WaitPanel />
            <ChecksPanel />
          </Form>
        </div>
        <Form key={draft.generation} component="div" layout="vertical" disabled={draft.readOnly}>
          <SettingsPanel />
        </Form>
      </div>
      {saving.conflict && <ConflictDialog theirs={saving.conflict} saving={saving} />}
      {draft.dirty && <LeaveGuard hint={t.leaveHint} onLeave={draft.abandon} />}
    </DraftContext>
  );
}
