import { ClusterOutlined } from '@ant-design/icons';
import type { WorkerView } from '@daywheel/core/api/pools';
import { SECOND } from '@daywheel/core/time/duration';
import type { ReactNode } from 'react';
import { useApiMutation, useApiQuery } from '../../api/hooks';
import { useTerms } from '../../i18n/terms';
import { ActionButton } from '../../ui/action-button';
import { EmptyState } from '../../ui/empty-state';
import { InstanceLink } from '../../ui/instance-link';
import { ListTable } from '../../ui/list-table';
import { ToneTag } from '../../ui/state-tag';
import { Time, useTimeText } from '../../ui/time';
import { useAdminRefusal } from './admin-refusal';
import { Load } from './load';
import { useMessages } from './messages';

const TONES = {
  online: 'succeeded',
  draining: 'retrying',
  drained: 'paused',
  silent: 'failed',
  revoked: 'failed',
  lost: 'failed',
} as const;

export function Workers(): ReactNode {
  const t = useMessages();
  const { field } = useTerms();
  return (
    <ListTable
      // No event announces that a worker has gone silent.
      query={useApiQuery('GET /workers', {}, { every: 5 * SECOND })}
      rowKey="id"
      empty={<EmptyState icon={<ClusterOutlined />} title={t.noWorkers} hint={t.noWorkersHint} />}
      columns={[
        { title: t.host, dataIndex: 'host' },
        { title: field.state, width: 250, render: (_, worker) => <State worker={worker} /> },
        { title: field.pool, dataIndex: 'pool' },
        {
          title: t.load,
          width: 170,
          render: (_, worker) => <Load running={worker.running} slots={worker.concurrency} />,
        },
        { title: t.pid, dataIndex: 'pid', width: 80 },
        { title: field.started, render: (_, { startedAt }) => <Time value={startedAt} /> },
        { title: field.actions, width: 140, render: (_, worker) => <DrainButton worker={worker} /> },
      ]}
    />
  );
}

function State({ worker }: { worker: WorkerView }): ReactNode {
  const t = useMessages();
  const timeText = useTimeText();
  const { state, isolationGap, containerGap, seenAt, givenUpAt, running, instances } = worker;
  return (
    <>
      <ToneTag tone={TONES[state]}>{t.states[state]}</ToneTag>
      {isolationGap && <div>{t.onlyTrusted(isolationGap)}</div>}
      {containerGap && <div className="muted">{t.noContainers(containerGap)}</div>}
      {givenUpAt && (
        <div>{t.givenUp(timeText(seenAt, { short: true }), timeText(givenUpAt, { short: true }))}</div>
      )}
      {state !== 'online' && running > 0 && <div className="muted">{t.stillRuns(running)}</div>}
      {instances.map((instance) => (
        <p key={instance.id} style={{ margin: 0 }}>
          <InstanceLink instance={instance} />
        </p>
      ))}
    </>
  );
}

function DrainButton({ worker: { id, state, drained } }: { worker: WorkerView }): ReactNode {
  const t = useMessages();
  const refusal = useAdminRefusal();
  const request = useApiMutation(
    drained ? 'POST /workers/:workerId/resume' : 'POST /workers/:workerId/drain',
  );
  const isLeaving = state === 'revoked' || state === 'lost' || (state === 'draining' && !drained);
  if (isLeaving) return null;
  return (
    <ActionButton
      size="small"
      type="link"
      refusal={refusal}
      loading={request.isPending}
      onClick={() => request.mutate({ params: { workerId: id } })}
    >
      {drained ? t.resume : t.drain}
    </ActionButton>
  );
}
