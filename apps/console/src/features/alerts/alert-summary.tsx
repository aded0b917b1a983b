import { WarningOutlined } from '@ant-design/icons';
import type { AlertKind, AlertView } from '@daywheel/core/api/alerts';
import { REASONS } from '@daywheel/core/lifecycle/states';
import { msg } from '@daywheel/core/messages/message';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { useSay } from '../../i18n/say';
import { useTerms } from '../../i18n/terms';
import { ToneTag } from '../../ui/state-tag';
import { useTimeText } from '../../ui/time';
import { useMessages } from './messages';

/** Nothing has failed yet. */
const WARNINGS: AlertKind[] = ['sla_at_risk', 'calendar', 'missing_upstream', 'check', 'approval'];

export function AlertKindTag({ alert: { kind, closedAt } }: { alert: AlertView }): ReactNode {
  const isWarning = WARNINGS.includes(kind);
  return (
    <ToneTag
      tone={closedAt ? 'skipped' : isWarning ? 'retrying' : 'failed'}
      icon={isWarning ? <WarningOutlined aria-hidden /> : undefined}
    >
      {useMessages().kinds[kind]}
    </ToneTag>
  );
}

/** The page on which the alert's cause can be fixed. */
function addressOf(project: string, { kind, task, instanceId, facts }: AlertView): string {
  if (facts.request) return paths.request(project, facts.request);
  if (kind === 'no_worker') return paths.section(project, 'workers');
  if (kind === 'calendar') return paths.settings(project, 'calendars');
  if (kind === 'restore') return paths.held(project);
  if (kind === 'check' && instanceId) return `${paths.instance(project, instanceId)}?tab=checks`;
  return instanceId ? paths.instance(project, instanceId) : paths.task(project, task ?? '');
}

export function AlertSummary({ alert }: { alert: AlertView }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const say = useSay();
  const timeText = useTimeText();
  const time = (value: string): string => timeText(value, { short: true });
  const { task, planTime, instances, blocked, facts, unknownChannels } = alert;
  const reason = REASONS.find((each) => each === facts.reason);
  const details = [
    facts.message ?? (reason && terms.reason(reason)),
    facts.backfill && t.inBackfill(facts.backfill),
    facts.upstream && t.waitsFor(facts.upstream),
    facts.upstreamState && t.upstreamState[facts.upstreamState],
    facts.deadline && t.deadline(time(facts.deadline)),
    facts.expectedAt && t.expected(time(facts.expectedAt)),
    !task && !facts.request && alert.text,
    ...unknownChannels.map((name) => say(msg('alert_unknown_channel', { name }))),
  ].filter(Boolean);
  return (
    <>
      <Link to={addressOf(useProject().name, alert)} style={{ fontWeight: 500 }}>
        {alert.kind === 'restore' ? t.heldInstances : (facts.pool ?? facts.calendar ?? task ?? alert.text)}
      </Link>
      {planTime && ` · ${time(planTime)}`}
      {instances > 1 && ` · ${terms.instances(instances)}`}
      {blocked && blocked.instances > 0 && (
        <strong title={blocked.tasks.join(', ')}> · {t.blocks(blocked.instances, blocked.truncated)}</strong>
      )}
      <div className="muted ellipsis" title={details.join(' · ')}>
        {details.join(' · ')}
      </div>
    </>
  );
}
