import { addDays } from '@daywheel/core/time/zone';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { EmptyState } from '../../ui/empty-state';
import { Loaded } from '../../ui/loaded';
import { Panel } from '../../ui/panel';
import { StateIcon } from '../../ui/state-tag';
import { FindingRow } from '../diagnosis/finding';
import { FindingList } from '../diagnosis/finding-list';
import { ImpactLine } from '../diagnosis/impact';
import { useMessages } from './messages';
import styles from './today.module.css';

const SHOWN_AT_FIRST = 5;

export function NeedsAttention({ date }: { date: string }): ReactNode {
  const t = useMessages();
  const attention = useApiQuery('GET /projects/:project/attention', {
    params: { project: useProject().name },
    query: { date, fold: true },
  });
  const total = attention.data?.total ?? 0;
  return (
    <Panel
      title={t.needsAttention}
      extra={total > 1 && <span className="muted">{t.ranked(total)}</span>}
      flush
    >
      <Loaded query={attention} mustBeCurrent={total === 0}>
        {({ causes }) =>
          causes.length === 0 ? (
            <EmptyState icon={<StateIcon state="succeeded" />} title={t.allClear} hint={t.allClearHint} />
          ) : (
            <FindingList first={SHOWN_AT_FIRST}>
              {causes.map((cause) => (
                <FindingRow
                  key={[cause.kind, cause.project, cause.task, cause.instanceId].join()}
                  finding={cause}
                >
                  <ImpactLine impact={cause.blocks} />
                </FindingRow>
              ))}
            </FindingList>
          )
        }
      </Loaded>
      <FailedOn date={addDays(date, -1)} />
    </Panel>
  );
}

/** Yesterday's failures are shown too, since just after midnight they still matter. */
function FailedOn({ date }: { date: string }): ReactNode {
  const t = useMessages();
  const project = useProject().name;
  const query = { from: date, to: date, state: ['failed' as const] };
  const count = useApiQuery('GET /projects/:project/instances/count', { params: { project }, query }).data
    ?.count;
  if (!count) return null;
  return (
    <div className={styles.dayBefore}>
      <StateIcon state="failed" decorative />
      <Link to={paths.instances(project, query)}>{t.failedDayBefore(count)}</Link>
    </div>
  );
}
