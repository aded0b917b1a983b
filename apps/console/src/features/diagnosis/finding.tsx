import { FieldTimeOutlined, WarningOutlined } from '@ant-design/icons';
import type { Finding } from '@daywheel/core/api/diagnosis';
import { predicateOf } from '@daywheel/core/api/finding-text';
import { msg } from '@daywheel/core/messages/message';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../../paths';
import { FamilyLabel } from '../../ui/family-name';
import { useSay } from '../../i18n/say';
import { StateIcon } from '../../ui/state-tag';
import { useTimeText } from '../../ui/time';
import { InstanceLink, type LinkedInstance } from '../../ui/instance-link';
import styles from './diagnosis.module.css';
import { useMessages } from './messages';
import { Remedies } from './remedies';

/** The icon of the instance's state, unless the finding is one that the state does not show. */
function FindingIcon({ kind, state, missedDeadline }: Finding): ReactNode {
  if (kind === 'late' || (missedDeadline && (kind === 'data' || kind === 'signal')))
    return <FieldTimeOutlined aria-hidden style={{ color: 'var(--failed)' }} />;
  if (kind === 'probe_failed') return <WarningOutlined aria-hidden style={{ color: 'var(--failed)' }} />;
  if (kind === 'failing') return <StateIcon state="retrying" decorative />;
  return <StateIcon state={state ?? (kind === 'generation_failed' ? 'failed' : 'skipped')} decorative />;
}

interface FindingRowProps {
  finding: Finding;
  /** It is about the instance on screen, which needs no name and no link. */
  own?: boolean;
  /** More lines, under the sentence. */
  children?: ReactNode;
}

/** One cause in a sentence, with the buttons that would clear it. */
export function FindingRow({ finding, own = false, children }: FindingRowProps): ReactNode {
  const t = useMessages();

  const say = useSay();
  const timeText = useTimeText();
  const { kind, count, actor, message, holders, awaits } = finding;
  const time = (value: string | undefined) => (value ? timeText(value, { short: true }) : '');
  const predicate =
    kind === 'upstream'
      ? msg('finding_waits', { count })
      : predicateOf({
          ...finding,
          missedDeadline: time(finding.missedDeadline),
          since: time(finding.since),
          until: time(finding.until),
          probedAt: time(finding.probedAt),
          // These are shown apart.
          message: undefined,
          actor: undefined,
          holders: [],
          awaits: [],
        });
  const says = msg('full_stop', { text: predicate });
  // The page's own buttons already offer these, but for those that end a wait.
  const remedies = finding.remedies.filter(
    ({ type }) => !own || type !== 'instances' || (finding.data && finding.state === 'waiting'),
  );

  return (
    <li className={styles.finding}>
      <FindingIcon {...finding} />
      <div className={styles.words}>
        <p className={styles.sentence}>
          {own ? (
            say(msg('statement', { subject: t.it, predicate: says }))
          ) : (
            <>
              <InstanceLink instance={{ ...finding, id: finding.instanceId }} /> {say(says)}
            </>
          )}
          {actor && <span className="muted"> {t.by(actor)}</span>}
          {!own && count > 1 && (
            <span className="muted"> {t.alike(count - 1, time(finding.lastPlanTime))}</span>
          )}
        </p>
        {message && <code className={styles.message}>{message}</code>}
        {finding.fold && <Alike finding={finding} fold={finding.fold} />}
        {holders && <InstanceChain label={t.holders} instances={holders} separator=", " />}
        {awaits && !own && <InstanceChain label={t.awaits} instances={awaits} separator=", " />}
        {children}
      </div>
      <Remedies remedies={remedies} />
    </li>
  );
}

function Alike({ finding, fold }: { finding: Finding; fold: NonNullable<Finding['fold']> }): ReactNode {
  const t = useMessages();
  const { family, tasks, from, to } = fold;
  // One that is failing goes from state to state.
  const state = finding.kind === 'failing' ? ['retrying', 'queued', 'running'] : (finding.state ?? undefined);
  return (
    <p>
      <Link to={paths.instances(finding.project, { family, from, to, state })}>
        <FamilyLabel family={family} />
      </Link>{' '}
      <strong>{t.alikeTasks(tasks)}</strong> <span className="muted">{t.firstOfAlike}</span>
    </p>
  );
}

interface InstanceChainProps {
  label: string;
  instances: LinkedInstance[];
  separator: string;
}

export function InstanceChain({ label, instances, separator }: InstanceChainProps): ReactNode {
  if (instances.length === 0) return null;
  return (
    <p className="muted">
      {label}{' '}
      {instances.map((instance, index) => (
        <span key={index}>
          {index > 0 && separator}
          <InstanceLink instance={instance} />
        </span>
      ))}
    </p>
  );
}
