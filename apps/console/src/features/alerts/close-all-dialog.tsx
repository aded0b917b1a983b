import type { ReactNode } from 'react';
import { useApiPreview } from '../../api/previewed';
import { useProject } from '../../session';
import { PreviewDialog } from '../../ui/preview-dialog';
import { useMessages } from './messages';

export function CloseAllDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useMessages();
  const { preview, request, confirm } = useApiPreview('POST /projects/:project/alerts/close', {
    params: { project: useProject().name },
    body: { ids: 'all' },
  });
  return (
    <PreviewDialog
      width={520}
      title={preview.data ? t.closeAllQuestion(preview.data.closed) : t.closeAll}
      okText={t.closeAll}
      onOk={() => confirm(onClose)}
      {...{ preview, request, onClose }}
    >
      {() => <span>{t.closeEffect}</span>}
    </PreviewDialog>
  );
}
