import type { DaySummary } from '@daywheel/core/api/days';
import { hasEnded, INSTANCE_STATES } from '@daywheel/core/lifecycle/states';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { formatCount } from '../../i18n/messages';
import { useTerms } from '../../i18n/terms';
import { EmptyState } from '../../ui/empty-state';
import { Loaded } from '../../ui/loaded';
import { Panel } from '../../ui/panel';
import { StateBar } from '../../ui/state-bar';
import { StateIcon } from '../../ui/state-tag';
import { useMessages } from './messages';
import styles from './today.module.css';

export function Progress({ day }: { day: UseQueryResult<DaySummary> }): ReactNode {
  const t = useMessages();
  const { generateAt } = useProject();
  return (
    <Panel title={t.progress}>
      <Loaded query={day}>
        {(summary) =>
          summary.total > 0 ? (
            <Counts {...summary} />
          ) : (
            <EmptyState title={t.noInstances} hint={t.generatedAt(generateAt)} />
          )
        }
      </Loaded>
      {day.data && <FailedOnOtherDates date={day.data.date} />}
    </Panel>
  );
}

/** The counts go by plan date, so they miss a backfill's failures and those of a task in another zone. */
function FailedOnOtherDates({ date }: { date: string }): ReactNode {
  const t = useMessages();
  const params = { project: useProject().name };
  const { causes = [] } =
    useApiQuery('GET /projects/:project/attention', { params, query: { date } }).data ?? {};
  const planTimes = causes
    .filter(({ kind, project }) => kind === 'failed' && project === params.project)
    .flatMap(({ planTime, lastPlanTime }) => [planTime, lastPlanTime]);
  if (planTimes.every((time) => !time || time.startsWith(date))) return null;
  return (
    <p className={styles.otherDates}>
      <StateIcon state="failed" decorative />
      {t.failedOnOtherDates}
    </p>
  );
}

function Counts({ date, total, states }: DaySummary): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const project = useProject();
  const ended = INSTANCE_STATES.filter(hasEnded).reduce((sum, state) => sum + (states[state] ?? 0), 0);
  return (
    <>
      <div className={styles.headline}>
        <strong>{Math.floor((100 * ended) / total)}%</strong>
        <span className="muted">{t.endedOf(ended, total)}</span>
      </div>
      <StateBar counts={states} height={10} />
      <div className={styles.counts}>
        {INSTANCE_STATES.map((state) => (
          <Link
            key={state}
            to={paths.instances(project.name, { from: date, to: date, state })}
            data-none={!states[state]}
          >
            <StateIcon state={state} decorative />
            {terms.state[state]} <strong>{formatCount(states[state] ?? 0)}</strong>
          </Link>
        ))}
      </div>
    </>
  );
}
