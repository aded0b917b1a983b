import type { RequestDetail } from '@daywheel/core/api/approvals';
import { MAX_TEXT_LENGTH } from '@daywheel/core/limits';
import { Form, Input } from 'antd';
import { type ReactNode, useState } from 'react';
import { call } from '../../api/hooks';
import { useApiPreview } from '../../api/previewed';
import { useProject } from '../../session';
import { DialogButton } from '../../ui/dialog-button';
import { FormDialog } from '../../ui/form-dialog';
import { PreviewDialog } from '../../ui/preview-dialog';
import { useMessages } from './messages';
import { PublishEffects } from './publish-effects';

/** `unread` says why the diff on screen is not all of it yet. */
export function RequestActions({
  request,
  unread,
}: {
  request: RequestDetail;
  unread: string | null;
}): ReactNode {
  const t = useMessages();
  const { id, isYours, notYoursToApprove } = request;
  const how = isYours ? 'withdraw' : 'reject';
  const params = { project: useProject().name, requestId: id };
  return (
    <>
      <DialogButton
        needs="developer"
        danger={!isYours}
        dialog={(close) => (
          <FormDialog<{ comment?: string }>
            danger={!isYours}
            title={t[`${how}Question`](id)}
            okText={t[how]}
            submit={({ comment = '' }) =>
              call(`POST /projects/:project/requests/:requestId/${how}`, { params, body: { comment } })
            }
            onClose={close}
          >
            <Form.Item
              name="comment"
              label={isYours ? t.comment : t.reason}
              rules={[{ required: !isYours, whitespace: !isYours }]}
            >
              <Input.TextArea rows={3} maxLength={MAX_TEXT_LENGTH} />
            </Form.Item>
          </FormDialog>
        )}
      >
        {t[how]}
      </DialogButton>
      <DialogButton
        needs="developer"
        type="primary"
        refusal={notYoursToApprove ?? unread}
        dialog={(close) => <ApproveDialog request={request} onClose={close} />}
      >
        {t.approve}
      </DialogButton>
    </>
  );
}

function ApproveDialog({
  request: { id, kind },
  onClose,
}: {
  request: RequestDetail;
  onClose: () => void;
}): ReactNode {
  const t = useMessages();
  const [comment, setComment] = useState('');
  const { preview, request, confirm } = useApiPreview('POST /projects/:project/requests/:requestId/approve', {
    params: { project: useProject().name, requestId: id },
    body: {},
  });
  return (
    <PreviewDialog
      width={800}
      title={t.approveQuestion(id)}
      okText={t.approve}
      onOk={() => confirm(onClose, { comment })}
      {...{ preview, request, onClose }}
    >
      {(effects) => (
        <>
          {kind === 'switch_off' ? t.switchOffChange : <PublishEffects preview={effects} />}
          <Input.TextArea
            aria-label={t.comment}
            placeholder={t.comment}
            rows={2}
            maxLength={MAX_TEXT_LENGTH}
            value={comment}
            onChange={({ target }) => setComment(target.value)}
          />
        </>
      )}
    </PreviewDialog>
  );
}
