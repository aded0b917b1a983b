import { Drawer, Flex, Select } from 'antd';
import { type ReactNode, useState } from 'react';
import { useApiQuery } from '../../api/hooks';
import { useTerms } from '../../i18n/terms';
import { ActionButton } from '../../ui/action-button';
import { EmptyState } from '../../ui/empty-state';
import { Loaded } from '../../ui/loaded';
import { useTimeText } from '../../ui/time';
import { useDraft } from './draft';
import { DraftDiff } from './draft-diff';
import { useMessages } from './messages';

export function SavedDraftsDrawer({ onClose }: { onClose: () => void }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const timeText = useTimeText();
  const { task } = useDraft();
  const params = { project: task.project, task: task.name };
  const drafts = useApiQuery(
    'GET /projects/:project/tasks/:task/drafts',
    { params },
    { live: false, once: true },
  );
  const [chosen, setChosen] = useState<number>();
  return (
    <Drawer open size={760} title={t.savedDrafts} onClose={onClose}>
      <Loaded query={drafts}>
        {(entries) => {
          // The newest is usually what the editor shows already.
          const shown = chosen ?? (entries[1] ?? entries[0])?.revision;
          if (shown === undefined) return <EmptyState title={t.noSavedDrafts} />;
          const options = entries.map(({ revision, type, savedAt, savedBy }) => ({
            value: revision,
            label: `${savedAt ? `${timeText(savedAt, { seconds: true })} · ${savedBy}` : t.beforeSave} · ${terms.type(type)}`,
          }));
          return (
            <Flex vertical gap={12}>
              <Select aria-label={t.savedDrafts} value={shown} options={options} onChange={setChosen} />
              <SavedDraft revisionNumber={shown} onRestored={onClose} />
            </Flex>
          );
        }}
      </Loaded>
    </Drawer>
  );
}

function SavedDraft({
  revisionNumber,
  onRestored,
}: {
  revisionNumber: number;
  onRestored: () => void;
}): ReactNode {
  const t = useMessages();
  const { task, restore } = useDraft();
  const draft = useApiQuery(
    'GET /projects/:project/tasks/:task/drafts/:revisionNumber',
    { params: { project: task.project, task: task.name, revisionNumber } },
    { live: false, once: true },
  );
  return (
    <Loaded query={draft}>
      {({ definition }) => (
        <>
          <Flex wrap align="center" justify="space-between" gap={8}>
            <span className="muted">{t.earlierInRed}</span>
            <ActionButton
              type="primary"
              needs="developer"
              onClick={() => {
                restore(definition);
                onRestored();
              }}
            >
              {t.putInEditor}
            </ActionButton>
          </Flex>
          <DraftDiff other={definition} />
        </>
      )}
    </Loaded>
  );
}
