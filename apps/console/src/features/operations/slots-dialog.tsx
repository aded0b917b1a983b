import { App, Flex, Modal } from 'antd';
import type { ReactNode } from 'react';
import { useApiMutation, useApiQuery } from '../../api/hooks';
import { Loaded } from '../../ui/loaded';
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
  const timeText = useTimeText();
  const qualified = useQualifiedName();
  const { message } = App.useApp();
  const params = { project };
  const body = { task, ranges, onlyMissing: true };
  const preview = useApiQuery(
    ROUTE,
    { params, body: { ...body, dryRun: true } },
    { live: false, once: true },
  );
  const start = useApiMutation(ROUTE, {
    onSuccess() {
      void message.success(t.backfillStarted);
      onClose();
    },
  });
  const ignoreUpstreams = Boolean(preview.data?.unmetUpstreams.length);

  return (
    <Modal
      open
      width={600}
      title={t.title(t.backfill, task)}
      okText={t.backfill}
      okButtonProps={{ disabled: !preview.data }}
      confirmLoading={start.isPending}
      onOk={() => start.mutate({ params, body: { ...body, ignoreUpstreams } })}
      onCancel={onClose}
    >
      <Flex vertical gap={12}>
        <span className="muted">{t.backfillEffect}</span>
        <Loaded query={preview}>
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
                    <span>{t.instances(upstream.count)}</span>
                  </li>
                ))}
              </Listing>
            </>
          )}
        </Loaded>
      </Flex>
    </Modal>
  );
}
