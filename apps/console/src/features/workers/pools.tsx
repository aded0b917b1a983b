import type { PoolView } from '@daywheel/core/api/pools';
import { qualifiedName } from '@daywheel/core/environment';
import { Form, Select } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useApiQuery } from '../../api/hooks';
import { formatCount } from '../../i18n/messages';
import { useTerms } from '../../i18n/terms';
import { useEnvironments } from '../../session';
import { DialogButton } from '../../ui/dialog-button';
import { EmptyState } from '../../ui/empty-state';
import { FormDialog } from '../../ui/form-dialog';
import { ListTable } from '../../ui/list-table';
import { ToneTag } from '../../ui/state-tag';
import { LimitButton, useLimitMessages } from '../../ui/limit-button';
import { useAdminRefusal } from './admin-refusal';
import { Load } from './load';
import { useMessages } from './messages';

export function Pools(): ReactNode {
  const t = { ...useMessages(), ...useLimitMessages() };
  const refusal = useAdminRefusal();
  const terms = useTerms();
  const actions = (pool: PoolView): ReactNode => (
    <>
      <LimitButton
        refusal={refusal}
        name={pool.name}
        limit={pool.limit}
        hint={t.limitHint}
        save={(body) => api.call('PUT /pools/:pool', { params: { pool: pool.name }, body })}
      />
      <DialogButton
        size="small"
        type="link"
        refusal={refusal}
        dialog={(close) => <ReserveDialog pool={pool} onClose={close} />}
      >
        {t.reserve}
      </DialogButton>
    </>
  );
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
        {
          title: t.reservedFor,
          render: (_, { reservedFor }) =>
            reservedFor?.join(', ') ?? <span className="muted">{t.openToAll}</span>,
        },
        { title: terms.field.actions, width: 190, render: (_, pool) => actions(pool) },
      ]}
    />
  );
}

function ReserveDialog({ pool, onClose }: { pool: PoolView; onClose: () => void }): ReactNode {
  const t = useMessages();
  const projects = useEnvironments().flatMap(({ name: environment, projects: names }) =>
    names.map((name) => qualifiedName({ name, environment })),
  );
  const submit = ({ reservedFor }: { reservedFor: string[] }): Promise<unknown> =>
    api.call('PUT /pools/:pool', {
      params: { pool: pool.name },
      body: { reservedFor: reservedFor.length > 0 ? reservedFor : null },
    });
  return (
    <FormDialog
      title={`${t.reserve}: ${pool.name}`}
      initialValues={{ reservedFor: pool.reservedFor ?? [] }}
      {...{ submit, onClose }}
    >
      <Form.Item name="reservedFor" label={t.reservedFor} extra={t.reserveHint}>
        <Select
          mode="multiple"
          allowClear
          placeholder={t.openToAll}
          options={projects.map((name) => ({ value: name, label: name }))}
        />
      </Form.Item>
    </FormDialog>
  );
}
