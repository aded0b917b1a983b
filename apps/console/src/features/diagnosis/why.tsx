import type { InstanceDetail } from '@daywheel/core/api/instances';
import type { ReactNode } from 'react';
import { useApiQuery } from '../../api/hooks';
import { ErrorState } from '../../ui/loaded';
import { useTimeText } from '../../ui/time';
import styles from './diagnosis.module.css';
import { FindingRow, InstanceChain } from './finding';
import { ImpactLine } from './impact';
import { useMessages } from './messages';

const BLOCKED_SHOWN = 5;

/** Why an instance has not succeeded, down to the root causes, and what it holds up in turn. */
export function Why({ instance: { id, state } }: { instance: InstanceDetail }): ReactNode {
  const t = useMessages();
  const timeText = useTimeText();
  const params = { instanceId: id };
  const why = useApiQuery('GET /instances/:instanceId/why', { params });
  const stuck = state === 'failed' || state === 'paused' || state === 'skipped';
  const blocks = useApiQuery('GET /instances/:instanceId/blocks', { params }, { enabled: stuck }).data;
  if (!why.data) return why.error && <ErrorState error={why.error} onRetry={() => void why.refetch()} />;
  const { reasons, roots, rootCount, truncated, timesOutAt, skipsAt } = why.data;
  if (reasons.length === 0) return null;

  return (
    <section
      className={styles.why}
      aria-label={t.diagnosis}
      style={{ borderLeftColor: `var(--${state}-fill)` }}
    >
      <ul className={styles.findings}>
        {reasons.map((finding, index) => (
          <FindingRow key={index} finding={finding} own>
            {index === reasons.length - 1 && (
              <>
                {skipsAt && <p className="muted">{t.skipsAt(timeText(skipsAt, { short: true }))}</p>}
                {timesOutAt && <p className="muted">{t.timesOutAt(timeText(timesOutAt, { short: true }))}</p>}
                {stuck && blocks && <ImpactLine impact={blocks} />}
                {stuck && blocks && (
                  <InstanceChain
                    label={t.nearest}
                    instances={blocks.byTask.slice(0, BLOCKED_SHOWN)}
                    separator=", "
                  />
                )}
              </>
            )}
          </FindingRow>
        ))}
      </ul>
      {roots.length > 0 && (
        <div className={styles.roots}>
          <h2>{t.rootCauses(rootCount, roots.length, truncated)}</h2>
          <ul className={styles.findings}>
            {roots.map((root, index) => (
              <FindingRow key={index} finding={root}>
                <InstanceChain label={t.levelsUp(root.depth)} instances={root.via} separator=" ← " />
              </FindingRow>
            ))}
          </ul>
        </div>
      )}
    </section>
  );
}
