import { App } from 'antd';
import type { ReactNode } from 'react';
import { useApiPreview } from '../../api/previewed';
import { PreviewDialog } from '../../ui/preview-dialog';
import { useTimeText } from '../../ui/time';
import { useMessages } from './messages';
import type { SlotsRequest } from './operation-host';
import { Listing, UpstreamSlots } from './preview';

const ROUTE = 'POST /projects/:project/backfills';

/** Backfills exactly the upstream slots that an instance misses. */
export default function SlotsDialog({
  request: { project, task, ranges },
  onClose,
}: {
  request: SlotsRequest;
  onClose: () => void;
}): ReactNode {
  const t = useMessages();
  const timeText = useTimeText();
  const { message } = App.useApp();
  const { preview, request, confirm } = useApiPreview(ROUTE, {
    params: { project },
    body: { task, ranges, onlyMissing: true },
  });
  const started = (): void => {
    void message.success(t.backfillStarted);
    onClose();
  };

  return (
    <PreviewDialog
      title={t.title(t.backfill, task)}
      okText={t.backfill}
      intro={<span className="muted">{t.backfillEffect}</span>}
      onOk={() => confirm(started)}
      {...{ preview, request, onClose }}
    >
      {({ total, awaitedUpstreams, unmetUpstreams }) => (
        <>
          <Listing title={t.creates(total)} total={ranges.length} listed={ranges.length}>
            {ranges.map(({ from, to }) => (
              <li key={from}>{[...new Set([from, to])].map((time) => timeText(time)).join(' – ')}</li>
            ))}
          </Listing>
          <UpstreamSlots {...{ awaitedUpstreams, unmetUpstreams }} />
        </>
      )}
    </PreviewDialog>
  );
}
