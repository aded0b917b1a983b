import type { BackfillDetail, BackfillOperation } from '@daywheel/core/api/backfills';
import { backfillRefusal } from '@daywheel/core/api/backfill-operations';
import { Checkbox, Input } from 'antd';
import { type ReactNode, useState } from 'react';
import { useApiPreview } from '../../api/previewed';
import { DialogButton } from '../../ui/dialog-button';
import { PreviewDialog } from '../../ui/preview-dialog';
import { useMessages } from './messages';

export function BackfillActions({ backfill }: { backfill: BackfillDetail }): ReactNode {
  const t = useMessages();
  const operations = [backfill.state === 'paused' ? 'resume' : 'pause', 'rerun-failed', 'cancel'] as const;
  return operations.map((operation) => {
    const refusal = backfillRefusal(operation, backfill);
    return (
      <DialogButton
        key={operation}
        needs="operator"
        danger={operation === 'cancel'}
        refusal={refusal && t.refusals[refusal]}
        dialog={(close) => <OperationDialog {...{ backfill, operation }} onClose={close} />}
      >
        {t.operations[operation]}
      </DialogButton>
    );
  });
}

interface OperationDialogProps {
  backfill: BackfillDetail;
  operation: BackfillOperation;
  onClose: () => void;
}

function OperationDialog({ backfill, operation, onClose }: OperationDialogProps): ReactNode {
  const t = useMessages();
  const { id, project, outdated } = backfill;
  const running = backfill.counts.running ?? 0;
  const [kill, setKill] = useState(false);
  const [latest, setLatest] = useState(false);
  const [comment, setComment] = useState('');
  const body = { kill, latest, comment: undefined };
  const { preview, request, confirm } = useApiPreview(
    `POST /projects/:project/backfills/:backfillId/${operation}`,
    {
      params: { project, backfillId: id },
      body,
    },
  );
  return (
    <PreviewDialog
      width={520}
      title={t.operations[operation]}
      okText={t.operations[operation]}
      cancelText={operation === 'cancel' ? t.keep : undefined}
      danger={operation === 'cancel'}
      onOk={() => confirm(onClose, { comment: comment.trim() || undefined })}
      intro={
        <>
          {operation === 'cancel' && (running > 0 || kill) && (
            <Checkbox checked={kill} onChange={({ target }) => setKill(target.checked)}>
              {t.kill(running)}
            </Checkbox>
          )}
          {operation === 'rerun-failed' && (outdated > 0 || latest) && (
            <Checkbox checked={latest} onChange={({ target }) => setLatest(target.checked)}>
              {t.useLatest}
              <div className="muted">{t.outdated(outdated)}</div>
            </Checkbox>
          )}
        </>
      }
      {...{ preview, request, onClose }}
    >
      {({ touched, counts: { failed = 0 } }) => (
        <>
          <span>{t.effects[operation](touched)}</span>
          {operation === 'rerun-failed' && failed > touched && <span>{t.staysFailed(failed - touched)}</span>}
          <Input
            aria-label={t.comment}
            placeholder={t.comment}
            value={comment}
            onChange={({ target }) => setComment(target.value)}
          />
        </>
      )}
    </PreviewDialog>
  );
}
