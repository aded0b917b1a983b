import { Button, Flex, Modal } from 'antd';
import type { ReactNode } from 'react';
import type { PreviewedRequest } from '../api/previewed';
import { useTerms } from '../i18n/terms';
import { ActionButton } from './action-button';
import { FailureAlert } from './failure-alert';
import { Loading } from './loaded';

interface PreviewDialogProps<Preview> extends Omit<PreviewedRequest<Preview>, 'confirm'> {
  title: string;
  okText: string;
  cancelText?: string;
  danger?: boolean;
  width?: number;
  /** Why what was previewed cannot be carried out. */
  refusal?: string | null;
  /** Content that is shown while the preview is still loading. */
  intro?: ReactNode;
  children: (preview: Preview) => ReactNode;
  onOk: () => void;
  onClose: () => void;
}

/** Shows what a change will do, and carries it out only once that is on screen. A refusal leaves it open. */
export function PreviewDialog<Preview>(props: PreviewDialogProps<Preview>): ReactNode {
  const { title, okText, danger, width = 600, preview, request, onOk, onClose } = props;
  const terms = useTerms();
  const previewed = preview.isSuccess && !preview.isPlaceholderData;
  const footer = (
    <Flex justify="flex-end" gap={8}>
      <Button onClick={onClose}>{props.cancelText ?? terms.cancel}</Button>
      <ActionButton
        type="primary"
        danger={danger}
        loading={request.isPending}
        refusal={previewed ? props.refusal : terms.awaitPreview}
        onClick={onOk}
      >
        {okText}
      </ActionButton>
    </Flex>
  );
  return (
    <Modal open style={{ top: 56 }} {...{ title, width, footer }} onCancel={onClose}>
      <Flex vertical gap={12}>
        {props.intro}
        {preview.isPending && <Loading />}
        {preview.data !== undefined && props.children(preview.data)}
        <FailureAlert error={request.error ?? preview.error} />
      </Flex>
    </Modal>
  );
}
