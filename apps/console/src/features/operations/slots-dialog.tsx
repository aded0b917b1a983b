import { App } from 'antd';
import type { ReactNode } from 'react';
import { useApiPreview } from '../../api/previewed';
import { useTerms } from '../../i18n/terms';
import { PreviewDialog } from '../../ui/preview-dialog';
import { useTimeText } from '../../ui/time';
import { useQualifiedName } from '../instance/instance-link';
import { useMessages } from './messages';
import type { SlotsRequest } from './operation-host';
import { Listing } from './preview';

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
  const terms = useTerms();
  const timeText = useTimeText();
  const qualified = useQualifiedName();
  const { message } = App.useApp();
  const { preview, request, confirm } = useApiPreview(ROUTE, {
    params: { project },
    body: { task, ranges, onlyMissing: true },
  });
  const started = (): void => {
    void message.success(t.backfillStarted);
    onClose();
  };
  const ignoreUpstreams = Boolean(preview.data?.unmetUpstreams.length);

  return (
    <PreviewDialog
      title={t.title(t.backfill, task)}
      okText={t.backfill}
      intro={<span className="muted">{t.backfillEffect}</span>}
      onOk={() => confirm(started, { ignoreUpstreams })}
      {...{ preview, request, onClose }}
    >
      {({ total, unmetUpstreams: unmet }) => (
        <>
          <Listing title={t.creates(total)} total={ranges.length} listed={ranges.length}>
            {ranges.map(({ from, to }) => (
              <li key={from}>{[...new Set([from, to])].map((time) => timeText(time)).join(' – ')}</li>
            ))}
          </Listing>
          <Listing title={t.unmetUpstreams} total={unmet.length} listed={unmet.length} warning>
            {unmet.map((upstream) => (
              <li key={qualified(upstream)}>
                <span>{qualified(upstream)}</span>
                <span>{terms.instances(upstream.count)}</span>
              </li>
            ))}
          </Listing>
        </>
      )}
    </PreviewDialog>
  );
}
