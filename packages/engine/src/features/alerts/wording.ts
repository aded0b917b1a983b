import type { AlertKind, AlertView } from '@daywheel/core/api/alerts';
import { counted } from '@daywheel/core/counted';
import type { Reason } from '@daywheel/core/lifecycle/states';
import { ENDINGS } from '../diagnosis/wording';

type Described = Pick<AlertView, 'kind' | 'task' | 'planTime' | 'instances' | 'facts'>;

const instance = ({ task, planTime }: Described): string => (planTime ? `${task} at ${planTime}` : `${task}`);
const behind = ({ facts }: Described): string => (facts.upstream ? `, held up by ${facts.upstream}` : '');

function failure(alert: Described): string {
  const { reason, exitCode, backfill } = alert.facts;
  return [
    instance(alert),
    ENDINGS[reason as Reason],
    reason === 'exit_code' && exitCode && `with exit code ${exitCode}`,
    backfill && `in the backfill ${backfill}`,
  ]
    .filter(Boolean)
    .join(' ');
}

const SENTENCES: Record<AlertKind, (alert: Described) => string> = {
  failure,
  wait_timeout: (alert) => `${instance(alert)} ${ENDINGS.wait_timeout}${behind(alert)}`,
  sla_missed: (alert) => `${instance(alert)} missed its SLA${behind(alert)}`,
  sla_at_risk: (alert) =>
    `${instance(alert)} is likely to miss its SLA of ${alert.facts.deadline}${alert.facts.upstream ? `, mainly because of ${alert.facts.upstream}` : ''}`,
  missing_upstream: (alert) =>
    `${instance(alert)} waits for ${alert.facts.upstream}, which was not being scheduled then`,
  generation: ({ task }) => `The instances of ${task} cannot be generated`,
  no_worker: ({ facts }) => `The pool ${facts.pool} has queued work and no worker`,
  calendar: ({ facts }) => `The calendar ${facts.calendar} lists no holidays after ${facts.coveredUntil}`,
  restore: () =>
    'The database was restored, and what fell due since its backup is held until an operator runs, marks or drops it',
};

export function sentenceOf(alert: Described): string {
  const others = alert.instances > 1 ? ` (and ${counted(alert.instances - 1, 'other instance')})` : '';
  return SENTENCES[alert.kind](alert) + others;
}
