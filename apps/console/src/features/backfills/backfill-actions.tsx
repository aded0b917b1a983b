import type { BackfillDetail, BackfillOperation } from '@daywheel/core/api/backfills';
import { backfillRefusal } from '@daywheel/core/lifecycle/backfill-operations';
import { Checkbox, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { DialogButton } from '../../ui/dialog-button';
import { FormDialog } from '../../ui/form-dialog';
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

function OperationDialog({
  backfill: { id, project, counts, outdated },
  operation,
  onClose,
}: OperationDialogProps): ReactNode {
  const t = useMessages();
  const { waiting = 0, queued = 0, retrying = 0, paused = 0, failed = 0, running = 0 } = counts;
  const touched = operation === 'rerun-failed' ? failed : waiting + queued + retrying + paused;
  return (
    <FormDialog<{ comment?: string; kill?: boolean; latest?: boolean }>
      title={t.operations[operation]}
      okText={t.operations[operation]}
      cancelText={operation === 'cancel' ? t.keep : undefined}
      danger={operation === 'cancel'}
      submit={(body) =>
        api.call(`POST /projects/:project/backfills/:backfillId/${operation}`, {
          params: { project, backfillId: id },
          body,
        })
      }
      onClose={onClose}
    >
      <p>{t.effects[operation](touched)}</p>
      {operation === 'cancel' && running > 0 && (
        <Form.Item name="kill" valuePropName="checked">
          <Checkbox>{t.kill(running)}</Checkbox>
        </Form.Item>
      )}
      {operation === 'rerun-failed' && outdated > 0 && (
        <Form.Item name="latest" valuePropName="checked" extra={t.outdated(outdated)}>
          <Checkbox>{t.useLatest}</Checkbox>
        </Form.Item>
      )}
      <Form.Item name="comment" label={t.comment}>
        <Input />
      </Form.Item>
    </FormDialog>
  );
}
