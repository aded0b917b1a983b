import type { AlertView } from '@daywheel/core/api/alerts';
import type { Command } from 'commander';
import {
  changingCommand,
  clientCommand,
  type ClientFlags,
  commandGroup,
  oneOf,
  positiveNumber,
} from '../client/command';
import { previewAndConfirm } from '../client/confirm';
import { connect } from '../client/connect';
import { readPages } from '../client/pages';
import { print, printJson, printList } from '../client/print';
import { help } from '../help';
import { t } from '../language';

const STATES = ['open', 'closed', 'all'] as const;

type ListFlags = ClientFlags & { state: (typeof STATES)[number]; limit: number };

export function registerAlerts(program: Command): void {
  clientCommand(program, 'alerts', help('list alerts, newest first', '列出告警，最新的在前'))
    .option('--state <state>', STATES.join(', '), oneOf(STATES), 'open')
    .option('--limit <number>', help('the most to list', '最多列出多少条'), positiveNumber, 100)
    .action(listAlerts);
  const group = commandGroup(
    program,
    'alert',
    help('close alerts, and follow their deliveries', '关闭告警，查看其发送情况'),
  );
  changingCommand(
    group,
    'close <ids...>',
    help('close alerts by hand; "all" closes every open one', '手动关闭告警；“all” 表示关闭所有未关闭的告警'),
  ).action(closeAlerts);
  clientCommand(
    group,
    'deliveries <id>',
    help("list an alert's deliveries, with their errors", '列出告警的发送记录及错误'),
  ).action(listDeliveries);
  changingCommand(group, 'retry <delivery>', help('try a delivery again now', '立即重新发送')).action(
    retryDelivery,
  );
}

function deliveriesOf({ deliveries }: AlertView): string {
  return Object.entries(deliveries)
    .flatMap(([state, count]) => (count > 0 ? `${count} ${state}` : []))
    .join(', ');
}

async function listAlerts(flags: ListFlags): Promise<void> {
  const api = connect(flags);
  const state = flags.state === 'all' ? undefined : flags.state;
  const { items, next } = await readPages(flags.limit, (cursor) =>
    api.call('GET /projects/:project/alerts', {
      params: { project: flags.project },
      query: { state, ...cursor },
    }),
  );
  printList(
    items,
    {
      id: ({ id }) => id,
      raised: ({ raisedAt }) => raisedAt,
      state: ({ closedAt }) => (closedAt ? 'closed' : 'open'),
      instance: ({ instanceId }) => instanceId,
      blocks: ({ blocked }) => blocked?.instances,
      deliveries: deliveriesOf,
      alert: ({ text }) => text,
    },
    flags,
  );
  if (next !== null) console.error(t('more_alerts'));
}

async function closeAlerts(typed: string[], flags: ClientFlags): Promise<void> {
  const ids = typed.includes('all') ? 'all' : typed.map((id) => positiveNumber(id));
  const api = connect(flags);
  const { answer: result } = await previewAndConfirm(
    {
      send: (stage) =>
        api.call('POST /projects/:project/alerts/close', {
          params: { project: flags.project },
          body: { ids, ...stage },
        }),
      needsConfirming: ({ closed }) => ids === 'all' && closed > 0,
      show: ({ closed }) => console.error(t('open_alerts', { project: flags.project, count: closed })),
      question: t('ask_close_all'),
    },
    flags,
  );
  if (flags.json) printJson([result]);
  else print(t('alerts_closed', { count: result.closed }));
}

async function listDeliveries(id: string, flags: ClientFlags): Promise<void> {
  const params = { project: flags.project, alertId: positiveNumber(id) };
  printList(
    await connect(flags).call('GET /projects/:project/alerts/:alertId/deliveries', { params }),
    {
      id: (delivery) => delivery.id,
      channel: ({ channel }) => channel,
      event: ({ event }) => event,
      state: ({ state }) => state,
      attempts: ({ attempts }) => attempts,
      next: ({ nextAttemptAt }) => nextAttemptAt,
      error: ({ error }) => error,
    },
    flags,
  );
}

async function retryDelivery(id: string, flags: ClientFlags): Promise<void> {
  const params = { project: flags.project, deliveryId: positiveNumber(id) };
  await connect(flags).call('POST /projects/:project/deliveries/:deliveryId/retry', { params });
  if (flags.json) printJson([{ id: params.deliveryId }]);
  else print(t('delivery_retried'));
}
