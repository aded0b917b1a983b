import type { Diagnosis, Finding } from '@daywheel/core/api/diagnosis';
import type { InstanceDetail } from '@daywheel/core/api/instances';
import { groupsByKey } from '@daywheel/core/group-by';
import type { ReactNode } from 'react';
import { useApiQuery } from '../../api/hooks';
import { useQualifiedName } from '../../ui/instance-link';
import { ErrorState } from '../../ui/loaded';
import { useTimeText } from '../../ui/time';
import styles from './diagnosis.module.css';
import { FindingRow, InstanceChain } from './finding';
import { FindingList } from './finding-list';
import { ImpactLine } from './impact';
import { useMessages } from './messages';

const NAMED = 5;
const ROOTS_AT_FIRST = 2;

/** Why an instance has not succeeded, down to the root causes, and what it holds up in turn. */
export function Why({ instance }: { instance: InstanceDetail }): ReactNode {
  const t = useMessages();
  const { id, state } = instance;
  const why = useApiQuery('GET /instances/:instanceId/why', {
    params: { instanceId: id },
    query: { fold: true },
  });
  if (!why.data) return why.error && <ErrorState error={why.error} onRetry={() => void why.refetch()} />;
  const { reasons, roots, rootCount, truncated } = why.data;
  if (reasons.length === 0) return null;

  const awaited = reasons.filter(({ kind }) => kind === 'upstream');
  const rows = [...reasons.filter(({ kind }) => kind !== 'upstream'), ...allUpstreams(awaited, instance)];
  const named = awaited.slice(0, NAMED).map((upstream) => ({ ...upstream, id: upstream.instanceId }));
  const stuck = state === 'failed' || state === 'paused' || state === 'skipped';
  return (
    <section
      className={styles.why}
      aria-label={t.diagnosis}
      style={{ borderLeftColor: `var(--${state}-fill)` }}
    >
      <ul className={styles.findings}>
        {rows.map((finding) => (
          <FindingRow key={finding.kind} finding={finding} own>
            {finding.kind === 'upstream' && (
              <InstanceChain label={t.earliest} instances={named} separator=", " />
            )}
            {finding === rows.at(-1) && <Limits {...why.data} />}
            {finding === rows.at(-1) && stuck && <Blocks instanceId={id} />}
          </FindingRow>
        ))}
      </ul>
      {roots.length > 0 && (
        <div className={styles.roots}>
          <h2>{t.rootCauses(rootCount, roots.length, truncated)}</h2>
          <FindingList first={ROOTS_AT_FIRST}>
            {roots.map((root, index) => (
              <FindingRow key={index} finding={root}>
                <InstanceChain label={t.levelsUp(root.depth)} instances={root.via} separator=" ← " />
              </FindingRow>
            ))}
          </FindingList>
        </div>
      )}
    </section>
  );
}

/** The server gives a finding for each upstream task. One row is enough, since the root causes follow it. */
function allUpstreams([first]: Finding[], { upstreams }: InstanceDetail): Finding[] {
  if (!first) return [];
  const { kind, project, task, text } = first;
  const count = upstreams.reduce((sum, { unmet }) => sum + unmet, 0);
  return [{ kind, project, task, text, count, state: 'waiting', remedies: [] }];
}

function Limits({ skipsAt, timesOutAt }: Diagnosis): ReactNode {
  const t = useMessages();
  const timeText = useTimeText();
  return (
    <>
      {skipsAt && <p className="muted">{t.skipsAt(timeText(skipsAt, { short: true }))}</p>}
      {timesOutAt && <p className="muted">{t.timesOutAt(timeText(timesOutAt, { short: true }))}</p>}
    </>
  );
}

function Blocks({ instanceId }: { instanceId: number }): ReactNode {
  const t = useMessages();
  const nameOf = useQualifiedName();
  const blocks = useApiQuery('GET /instances/:instanceId/blocks', { params: { instanceId } }).data;
  if (!blocks) return null;
  const owned = groupsByKey(
    blocks.byTask.filter(({ owner }) => owner),
    ({ owner }) => owner,
  );
  return (
    <>
      <ImpactLine impact={blocks} />
      <InstanceChain label={t.nearest} instances={blocks.byTask.slice(0, NAMED)} separator=", " />
      {owned.size > 0 && (
        <p className="muted">
          {t.owners}{' '}
          {[...owned].map(([owner, tasks], index) => (
            <span key={owner} title={tasks.map(nameOf).join(', ')}>
              {index > 0 && ', '}
              <strong>{owner}</strong> {t.ownsTasks(nameOf(tasks[0]!), tasks.length - 1)}
            </span>
          ))}
        </p>
      )}
    </>
  );
}
