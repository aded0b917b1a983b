import { ClusterOutlined } from '@ant-design/icons';
import type { PoolView } from '@daywheel/core/api/pools';
import { Flex, Form, InputNumber, Progress } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useApiQuery } from '../../api/hooks';
import { useMe } from '../../session';
import { formatCount } from '../../i18n/messages';
import { useTerms } from '../../i18n/terms';
import { DialogButton } from '../../ui/dialog-button';
import { EmptyState } from '../../ui/empty-state';
import { FormDialog } from '../../ui/form-dialog';
import { ListTable } from '../../ui/list-table';
import { PageHeader } from '../../ui/page-header';
import { Panel } from '../../ui/panel';
import { ToneTag } from '../../ui/state-tag';
import { Time } from '../../ui/time';
import { useMessages } from './messages';

const TONES = { online: 'succeeded', draining: 'retrying', lost: 'failed' } as const;

export function WorkersPage(): ReactNode {
  const t = useMessages();
  const { field } = useTerms();
  return (
    <>
      <PageHeader title={t.title} description={t.description} />
      <Panel flush title={t.pools}>
        <Pools />
      </Panel>
      <Panel flush title={t.workers}>
        <ListTable
          query={useApiQuery('GET /workers', {})}
          rowKey="id"
          empty={<EmptyState icon={<ClusterOutlined />} title={t.noWorkers} hint={t.noWorkersHint} />}
          columns={[
            { title: t.host, dataIndex: 'host' },
            {
              title: field.state,
              render: (_, { state, isolationGap }) => (
                <>
                  <ToneTag tone={TONES[state]}>{t.states[state]}</ToneTag>
                  {isolationGap && (
                    <div>
                      {t.onlyTrusted}: {isolationGap}
                    </div>
                  )}
                </>
              ),
            },
            { title: field.pool, dataIndex: 'pool' },
            {
              title: t.load,
              width: 260,
              render: (_, worker) => <Load running={worker.running} slots={worker.concurrency} />,
            },
            { title: t.pid, dataIndex: 'pid' },
            { title: field.started, render: (_, { startedAt }) => <Time value={startedAt} /> },
          ]}
        />
      </Panel>
    </>
  );
}

function Pools(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  return (
    <ListTable
      query={useApiQuery('GET /pools', {})}
      rowKey="name"
      empty={<EmptyState title={t.noPools} />}
      columns={[
        { title: terms.field.pool, dataIndex: 'name' },
        {
          title: t.workers,
          render: (_, { workers, queued }) =>
            workers === 0 && queued > 0 ? <ToneTag tone="failed">{t.unserved}</ToneTag> : workers,
        },
        {
          title: t.load,
          width: 260,
          render: (_, { running, capacity, limit }) => (
            <Load running={running} slots={Math.min(capacity, limit ?? capacity)} />
          ),
        },
        { title: terms.state.queued, render: (_, { queued }) => formatCount(queued) },
        { title: t.limit, render: (_, { limit }) => limit ?? <span className="muted">{t.noLimit}</span> },
        { title: terms.field.actions, width: 130, render: (_, pool) => <LimitButton pool={pool} /> },
      ]}
    />
  );
}

function Load({ running, slots }: { running: number; slots: number }): ReactNode {
  return (
    <Flex align="center" gap={10}>
      <Progress
        aria-hidden
        style={{ width: 140 }}
        showInfo={false}
        strokeColor="var(--running-fill)"
        percent={(100 * running) / (slots || 1)}
      />
      {running} / {slots}
    </Flex>
  );
}

function LimitButton({ pool }: { pool: PoolView }): ReactNode {
  const t = useMessages();
  const dialog = (close: () => void): ReactNode => (
    <FormDialog<Pick<PoolView, 'limit'>>
      title={`${t.setLimit}: ${pool.name}`}
      initialValues={pool}
      submit={(body) => api.call('PUT /pools/:pool', { params: { pool: pool.name }, body })}
      onClose={close}
    >
      <Form.Item name="limit" label={t.limit} extra={t.limitHint}>
        <InputNumber min={0} precision={0} placeholder={t.noLimit} style={{ width: 160 }} />
      </Form.Item>
    </FormDialog>
  );
  return (
    <DialogButton
      size="small"
      type="link"
      refusal={useMe().siteAdmin ? null : t.needsSiteAdmin}
      dialog={dialog}
    >
      {t.setLimit}
    </DialogButton>
  );
}
