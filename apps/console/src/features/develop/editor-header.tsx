import { CaretRightOutlined, EditOutlined } from '@ant-design/icons';
import { familyParts } from '@daywheel/core/definition/family';
import { msg } from '@daywheel/core/messages/message';
import { Button } from 'antd';
import { type ReactNode, useEffect, useState } from 'react';
import { api } from '../../api/client';
import { useSay } from '../../i18n/say';
import { paths } from '../../paths';
import { ActionButton } from '../../ui/action-button';
import { PageHeader } from '../../ui/page-header';
import { TaskStateTag, ToneTag } from '../../ui/state-tag';
import { useUrlFilters } from '../../ui/url-filters';
import { useApprovalRule } from '../approvals/rule';
import { RunDialog } from '../tasks/run-dialog';
import { useDraft } from './draft';
import { DraftMenu } from './draft-menu';
import { useMessages } from './messages';
import { PublishDialog } from './publish-dialog';
import type { Saving } from './saving';
import { VersionsDrawer } from './versions-drawer';

type Dialog = { kind: 'versions' } | { kind: 'test' | 'publish'; revision: number };

export function EditorHeader(props: { saving: Saving; onTestRun: (instanceId: number) => void }): ReactNode {
  const { saving, onTestRun } = props;
  const t = useMessages();
  const say = useSay();
  const { task, definition, dirty } = useDraft();
  const needsApproval = useApprovalRule()?.required;
  const url = useUrlFilters();
  const isLinked = url.number('version') !== undefined && task.version !== null;
  const [dialog, setDialog] = useState<Dialog | null>(isLinked ? { kind: 'versions' } : null);
  const close = (): void => {
    if (isLinked) url.set({ version: null, base: null });
    setDialog(null);
  };
  const saveAndOpen = async (kind: 'test' | 'publish'): Promise<void> => {
    const revision = await saving.save();
    if (revision !== null) setDialog({ kind, revision });
  };
  useSaveKey(() => void saving.save());

  const tags = (
    <>
      <TaskStateTag state={task.state} />
      {task.version !== null && <span className="muted">v{task.version}</span>}
      {(dirty || (task.hasDraft && task.version !== null)) && (
        <ToneTag tone="retrying" icon={<EditOutlined aria-hidden />}>
          {saving.busy ? t.saving : dirty ? t.unsaved : t.unpublished}
        </ToneTag>
      )}
    </>
  );
  const actions = (
    <>
      {task.version !== null && <Button onClick={() => setDialog({ kind: 'versions' })}>{t.versions}</Button>}
      <ActionButton
        needs="developer"
        icon={<CaretRightOutlined aria-hidden />}
        refusal={
          definition.external
            ? say(msg('external_not_run'))
            : needsApproval
              ? say(msg('draft_needs_approval'))
              : null
        }
        onClick={() => void saveAndOpen('test')}
      >
        {t.testRun}
      </ActionButton>
      <ActionButton
        needs="developer"
        loading={saving.busy}
        refusal={dirty ? null : t.allSaved}
        onClick={() => void saving.save()}
      >
        {t.saveDraft}
      </ActionButton>
      <ActionButton needs="developer" type="primary" onClick={() => void saveAndOpen('publish')}>
        {t.publish}
      </ActionButton>
      <DraftMenu />
    </>
  );
  return (
    <>
      <PageHeader
        title={task.name}
        parent={{ label: t.title, to: paths.section(task.project, 'develop') }}
        description={
          task.source && (
            <>
              {t.pushedFrom(task.source)} {task.family && t.oneOfFamily(familyParts(task.family).name)}
            </>
          )
        }
        {...{ tags, actions }}
      />
      {dialog?.kind === 'versions' && <VersionsDrawer task={task} onClose={close} />}
      {dialog?.kind === 'test' && (
        <RunDialog draft task={task} params={definition.params} onStart={onTestRun} onClose={close} />
      )}
      {dialog?.kind === 'publish' && (
        <PublishDialog
          title={t.publishTask(task.name)}
          request={(options) =>
            api.call('POST /projects/:project/tasks/:task/publish', {
              params: { project: task.project, task: task.name },
              body: { ...options, revision: dialog.revision },
            })
          }
          onClose={close}
        />
      )}
    </>
  );
}

function useSaveKey(save: () => void): void {
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      save();
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, [save]);
}
