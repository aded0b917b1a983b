import type { AlertView, DeliveryView } from '@daywheel/core/api/alerts';
import { Modal } from 'antd';
import type { ReactNode } from 'react';
import { useApiMutation, useApiQuery } from '../../api/hooks';
import { useProject } from '../../session';
import { useTerms } from '../../i18n/terms';
import { ActionButton } from '../../ui/action-button';
import { DialogButton } from '../../ui/dialog-button';
import { ListTable } from '../../ui/list-table';
import { ToneTag } from '../../ui/state-tag';
import { Time } from '../../ui/time';
import { useMessages } from './messages';

const TONES = { failing: 'failed', partial: 'failed', pending: 'queued', delivered: 'succeeded' } as const;
const WORST_FIRST = ['failing', 'partial', 'pending', 'delivered'] as const;

/** Shows whether an alert's messages were delivered, with a way to open each. */
export function Deliveries({ alert }: { alert: AlertView }): ReactNode {
  const t = useMessages();
  const state = WORST_FIRST.find((each) => alert.deliveries[each] > 0);
  if (!state) return <span className="muted">{t.notSent}</span>;
  return (
    <DialogButton
      size="small"
      type="link"
      danger={TONES[state] === 'failed'}
      dialog={(close) => (
        <Modal open width={820} title={t.delivery} footer={null} onCancel={close}>
          <DeliveryList alertId={alert.id} />
        </Modal>
      )}
    >
      {t.deliveryStates[state]}
    </DialogButton>
  );
}

function DeliveryList({ alertId }: { alertId: number }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const project = useProject().name;
  const retry = useApiMutation('POST /projects/:project/deliveries/:deliveryId/retry');
  const outcome = ({ id, deliveredAt, nextAttemptAt, error }: DeliveryView): ReactNode =>
    deliveredAt ? (
      <>
        <div>{error}</div>
        <Time short value={deliveredAt} />
      </>
    ) : (
      <>
        <div>{error}</div>
        <span className="muted">
          {t.nextAttempt} <Time short value={nextAttemptAt} />
        </span>
        <ActionButton
          size="small"
          type="link"
          needs="operator"
          onClick={() => retry.mutate({ params: { project, deliveryId: id } })}
        >
          {t.retryNow}
        </ActionButton>
      </>
    );
  return (
    <ListTable
      query={useApiQuery('GET /projects/:project/alerts/:alertId/deliveries', {
        params: { project, alertId },
      })}
      rowKey="id"
      columns={[
        { title: t.channel, dataIndex: 'channel' },
        { title: t.message, render: (_, { event }) => t.events[event] },
        {
          title: terms.field.state,
          render: (_, { state }) => <ToneTag tone={TONES[state]}>{t.deliveryStates[state]}</ToneTag>,
        },
        { title: t.tries, dataIndex: 'attempts' },
        { title: t.outcome, width: '45%', render: (_, delivery) => outcome(delivery) },
      ]}
    />
  );
}
