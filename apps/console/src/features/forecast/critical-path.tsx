import type { CriticalPath, PathLeg } from '@daywheel/core/api/forecast';
import { isForecastPart, PATH_PARTS, type PathPart } from '@daywheel/core/api/path-parts';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useApiQuery } from '../../api/hooks';
import { useTerms } from '../../i18n/terms';
import { type Columns, DataTable } from '../../ui/data-table';
import { Loaded } from '../../ui/loaded';
import { StateIcon } from '../../ui/state-tag';
import { formatSpan, Nothing, Time } from '../../ui/time';
import { InstanceLink } from '../../ui/instance-link';
import styles from './forecast.module.css';
import { useMessages } from './messages';
import { FORECAST_REFRESH, useCauseText, useForecastTime, useStatusText } from './outlook';

export function useCriticalPath(instanceId: number | null): UseQueryResult<CriticalPath> {
  return useApiQuery(
    'GET /instances/:instanceId/critical-path',
    { params: { instanceId: instanceId! } },
    { enabled: instanceId !== null, every: FORECAST_REFRESH },
  );
}

export function InstancePath({ instance }: { instance: { id: number } }): ReactNode {
  return <Loaded query={useCriticalPath(instance.id)}>{(path) => <PathTable path={path} />}</Loaded>;
}

const spanOf = (span: number | null, isForecast = false): ReactNode =>
  span ? <time>{`${isForecast ? '≈ ' : ''}${formatSpan(span)}`}</time> : <Nothing />;

const partOf = (leg: PathLeg, part: PathPart): ReactNode => spanOf(leg[part], isForecastPart(leg, part));

export function PathTable({ path: { legs, outlook, truncated } }: { path: CriticalPath }): ReactNode {
  const t = useMessages();
  const { field } = useTerms();
  const causeText = useCauseText();
  const statusText = useStatusText();
  const forecastTime = useForecastTime();
  const columns: Columns<PathLeg> = [
    {
      title: field.task,
      minWidth: 200,
      ellipsis: true,
      render: (_, leg) => (
        <>
          <StateIcon state={leg.state ?? 'waiting'} /> <InstanceLink instance={leg} />
        </>
      ),
    },
    { title: t.queueing, width: 100, align: 'right', render: (_, leg) => partOf(leg, 'queueing') },
    { title: t.running, width: 100, align: 'right', render: (_, leg) => partOf(leg, 'running') },
    { title: t.usual, width: 100, align: 'right', render: (_, leg) => spanOf(leg.usual) },
    {
      title: t.finish,
      width: 150,
      align: 'right',
      render: (_, { end, isForecast }) =>
        end && isForecast ? <time>≈ {forecastTime(end)}</time> : <Time value={end} short seconds />,
    },
  ];
  return (
    <div>
      <div className={styles.summary}>
        {outlook?.cause ? (
          <span>
            <strong>{statusText(outlook)}</strong> · {causeText(outlook)}
          </span>
        ) : (
          <Shares leg={legs.at(-1)!} />
        )}
        {truncated && <span className="muted">{t.longerPath(legs.length)}</span>}
      </div>
      <DataTable
        rowKey={({ project, task, id, planTime }) => `${project} ${task} ${id} ${planTime}`}
        columns={columns}
        dataSource={legs}
        pagination={false}
      />
    </div>
  );
}

/** Where an instance's time went, from when it was due until it ended. */
function Shares({ leg }: { leg: PathLeg }): ReactNode {
  const t = useMessages();
  return (
    <>
      <div className={styles.shares} aria-hidden>
        {PATH_PARTS.map((part) => (
          <span key={part} data-part={part} style={{ flexGrow: leg[part] ?? 0 }} />
        ))}
      </div>
      <div className={styles.legend}>
        {PATH_PARTS.map((part) => (
          <span key={part}>
            <i data-part={part} /> {t[part]} <strong>{partOf(leg, part)}</strong>
          </span>
        ))}
      </div>
    </>
  );
}
