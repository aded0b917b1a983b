import { addDays } from '@daywheel/core/time/zone';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'react-router';
import { paths } from '../../paths';
import { useProject, useRoleRefusal } from '../../session';
import { EmptyState } from '../../ui/empty-state';
import { useToday } from '../../ui/now';
import { PageHeader } from '../../ui/page-header';
import { Panel } from '../../ui/panel';
import { useUrlFilters } from '../../ui/url-filters';
import { useValuesInput } from '../operations/values-input';
import styles from './backfills.module.css';
import { useMessages } from './messages';
import { Preview } from './preview';
import { type Plan, RequestForm } from './request-form';

/** The address may give the tasks, the downstream and a range. By default it is yesterday. */
export function NewBackfillPage(): ReactNode {
  const t = useMessages();
  const url = useUrlFilters();
  const [search] = useSearchParams();
  const refusal = useRoleRefusal('operator');
  const yesterday = addDays(useToday(), -1);
  const from = url.date('from') ?? yesterday;
  const [plan, setPlan] = useState<Plan>({
    task: url.text('task') ?? '',
    alongWith: search.getAll('alongWith'),
    ranges: [{ from, to: url.date('to') ?? from }],
    downstream: url.oneOf('downstream', ['all'] as const) ?? 'none',
    order: 'oldest',
    daysAtOnce: 1,
    onlyMissing: false,
    runFuture: false,
  });
  const { values: params, problem, field } = useValuesInput('params');
  const obstacle = refusal ?? problem ?? (plan.task ? null : t.chooseTask);
  return (
    <>
      <PageHeader
        title={t.newBackfill}
        parent={{ label: t.title, to: paths.section(useProject().name, 'backfills') }}
      />
      <div className={styles.request}>
        <Panel title={t.whatToRun}>
          <RequestForm plan={plan} onChange={setPlan} />
          <div style={{ marginTop: 16 }}>{field}</div>
        </Panel>
        <Panel title={t.preview}>
          {obstacle ? <EmptyState title={obstacle} /> : <Preview plan={{ ...plan, params }} />}
        </Panel>
      </div>
    </>
  );
}
