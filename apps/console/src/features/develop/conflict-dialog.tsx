import type { SavedDraft } from '@daywheel/core/api/drafts';
import { Button, Modal, Space } from 'antd';
import type { ReactNode } from 'react';
import { useDraft } from './draft';
import { DraftDiff } from './draft-diff';
import { useMessages } from './messages';
import type { Saving } from './saving';

export function ConflictDialog({ theirs, saving }: { theirs: SavedDraft; saving: Saving }): ReactNode {
  const t = useMessages();
  const { replace } = useDraft();
  const takeTheirs = (): void => {
    replace({ revision: theirs.revision, draft: theirs.draft });
    saving.dismissConflict();
  };
  const footer = (
    <Space wrap>
      <Button onClick={saving.dismissConflict}>{t.keepEditing}</Button>
      <Button onClick={takeTheirs}>{t.takeTheirs}</Button>
      <Button danger onClick={() => void saving.save(theirs.revision)}>
        {t.overwrite}
      </Button>
    </Space>
  );
  return (
    <Modal open width={760} title={t.conflict} footer={footer} onCancel={saving.dismissConflict}>
      <p>{t.conflictHint}</p>
      <DraftDiff other={theirs.draft} />
    </Modal>
  );
}
