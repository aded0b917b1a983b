import type { CheckHistory, CheckResultView } from '@daywheel/core/api/checks';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { useTerms } from '../../i18n/terms';
import { paths } from '../../paths';
import { type Columns, DataTable } from '../../ui/data-table';
import { EmptyState } from '../../ui/empty-state';
import { Nothing, Time } from '../../ui/time';
import styles from './checks.module.css';
import { useMessages } from './messages';
import { VerdictTag } from './verdict-tag';

const MeasureChart = lazy(() => import('./measure-chart'));

type Result = Omit<CheckResultView, 'message' | 'offending'> &
  Partial<CheckResultView & CheckHistory['results'][number]>;

interface OfTask {
  project: string;
  task: string;
}

/** A result of each check. Under it is the history of the chosen one, at first one that has not passed. */
export function CheckTable({ results, ...ofTask }: OfTask & { results: Result[] }): ReactNode {
  const t = useMessages();
  const { field } = useTerms();
  const [picked, pick] = useState<string>();
  const chosen =
    results.find(({ name }) => name === picked) ??
    results.find(({ outcome }) => outcome !== 'passed') ??
    results[0];
  if (!chosen) return <EmptyState title={t.noResults} hint={t.noResultsHint} />;
  const columns: Columns<Result> = [
    {
      title: t.check,
      minWidth: 160,
      render: (_, { name }) => (
        <button
          type="button"
          className={styles.choice}
          aria-pressed={name === chosen.name}
          onClick={() => pick(name)}
        >
          {name}
        </button>
      ),
    },
    { title: t.result, render: (_, result) => <VerdictTag result={result} /> },
    { title: t.measured, render: (_, { value }) => value ?? <Nothing /> },
    { title: t.expected, optional: true, render: (_, { expected }) => <code>{expected}</code> },
  ];
  // On a task's page, each result may be of another instance.
  if (chosen.instanceId !== undefined)
    columns.push({
      title: field.planTime,
      render: (_, { instanceId, planTime = null, isOfEarlierRun }) => (
        <>
          <Link to={`${paths.instance(ofTask.project, instanceId!)}?tab=checks`}>
            <Time value={planTime} short />
          </Link>
          {isOfEarlierRun && <span className="muted"> · {t.beforeRerun}</span>}
        </>
      ),
    });
  return (
    <>
      <DataTable rowKey="name" columns={columns} dataSource={results} pagination={false} />
      <div className={styles.detail}>
        <h3>{chosen.name}</h3>
        {chosen.message && <p>{chosen.message}</p>}
        {chosen.offending && <OffendingRows {...chosen.offending} />}
        <History {...ofTask} name={chosen.name} />
      </div>
    </>
  );
}

function OffendingRows({ columns, rows }: NonNullable<CheckResultView['offending']>): ReactNode {
  const t = useMessages();
  return (
    <div className={styles.rows} role="group" aria-label={t.offending} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, at) => (
            <tr key={at}>
              {row.map((cell, index) => (
                <td key={index}>{cell ?? <span className="muted">NULL</span>}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function History({ name, ...params }: OfTask & { name: string }): ReactNode {
  const navigate = useNavigate();
  const history = useApiQuery(
    'GET /projects/:project/tasks/:task/checks',
    { params, query: { name } },
    { keepPrevious: true },
  ).data?.[0];
  if (!history?.results.length) return null;
  return (
    <div className={styles.chart}>
      <Suspense>
        <MeasureChart
          history={history}
          onOpen={(id) => void navigate(`${paths.instance(params.project, id)}?tab=checks`)}
        />
      </Suspense>
    </div>
  );
}
