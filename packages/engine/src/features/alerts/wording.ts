import type { AlertKind, AlertView } from '@daywheel/core/api/alerts';
import type { Reason } from '@daywheel/core/lifecycle/states';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { type Message, msg } from '@daywheel/core/messages/message';

type Described = Pick<Untranslated<AlertView>, 'kind' | 'task' | 'planTime' | 'instances' | 'facts'>;

const subjectOf = ({ task, planTime }: Described): Message | string =>
  planTime ? msg('at_plan_time', { name: task ?? '', planTime }) : (task ?? '');

const heldUp = (text: Message, { facts: { upstream } }: Described): Message =>
  upstream ? msg('alert_held_up', { text, upstream }) : text;

function failure(alert: Described): Message {
  const { reason, exitCode = null, backfill } = alert.facts;
  return msg('alert_failure', {
    subject: subjectOf(alert),
    ending: msg(`ended_${reason as Reason}`),
    exitCode: reason === 'exit_code' ? exitCode : null,
    backfill,
  });
}

const SENTENCES: Record<AlertKind, (alert: Described) => Message> = {
  failure,
  check: (alert) => msg('alert_check', { subject: subjectOf(alert) }),
  wait_timeout: (alert) =>
    heldUp(msg('statement', { subject: subjectOf(alert), predicate: msg('ended_wait_timeout') }), alert),
  sla_missed: (alert) => heldUp(msg('alert_sla_missed', { subject: subjectOf(alert) }), alert),
  sla_at_risk: (alert) =>
    msg('alert_sla_at_risk', {
      subject: subjectOf(alert),
      deadline: alert.facts.deadline!,
      upstream: alert.facts.upstream,
    }),
  missing_upstream: (alert) =>
    msg('alert_missing_upstream', { subject: subjectOf(alert), upstream: alert.facts.upstream! }),
  blocked: (alert) =>
    msg(alert.facts.upstreamState === 'failed' ? 'alert_blocked' : 'alert_blocked_further_up', {
      subject: subjectOf(alert),
      upstream: alert.facts.upstream!,
    }),
  probe: (alert) => msg('alert_probe', { subject: subjectOf(alert) }),
  generation: ({ task }) => msg('alert_generation', { task: task! }),
  approval: ({ facts }) => msg('alert_approval', { id: facts.request! }),
  no_worker: ({ facts }) => msg('alert_no_worker', { pool: facts.pool! }),
  calendar: ({ task, facts: { upstream, calendar, coveredUntil } }) =>
    upstream
      ? msg('alert_follower_left_behind', { task: task!, upstream })
      : msg('alert_calendar', { calendar: calendar!, until: coveredUntil! }),
  restore: () => msg('alert_restore'),
};

export function sentenceOf(alert: Described): Message {
  const text = SENTENCES[alert.kind](alert);
  return alert.instances > 1 ? msg('alert_and_others', { text, count: alert.instances - 1 }) : text;
}
