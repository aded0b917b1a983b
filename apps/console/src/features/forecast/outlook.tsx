import type { InstanceOutlook, Outlook } from '@daywheel/core/api/forecast';
import { MINUTE, SECOND } from '@daywheel/core/time/duration';
import { Tooltip } from 'antd';
import type { ReactNode } from 'react';
import { useApiQuery } from '../../api/hooks';
import { useProject } from '../../session';
import { Nothing, useTimeText } from '../../ui/time';
import { useQualifiedName } from '../../ui/instance-link';
import styles from './forecast.module.css';
import { useMessages } from './messages';

/** A forecast moves with the clock, and may be a moment older than the change that was announced. */
export const FORECAST_REFRESH = 5 * SECOND;

/** Writes a forecast time. Beyond the next minutes its seconds would be false precision. */
export function useForecastTime(): (value: string) => string {
  const text = useTimeText();
  return (value) => {
    const time = Date.parse(value);
    const isNear = time < Date.now() + 10 * MINUTE;
    return text(isNear ? time : Math.round(time / MINUTE) * MINUTE, { short: true });
  };
}

export function useCauseText(): (outlook: Outlook) => string | undefined {
  const t = useMessages();
  const nameOf = useQualifiedName();
  return ({ cause }) => (cause ? `${nameOf(cause)} ${t.causes[cause.kind]}` : undefined);
}

/** Says why there is no expected finish. A block whose cause is only forecast is worded as a prediction. */
export function useStatusText(): (outlook: Outlook) => string | undefined {
  const t = useMessages();
  return ({ status, cause }) => {
    if (status === 'expected') return undefined;
    const isForeseen = cause?.kind === 'will_skip' || cause?.kind === 'will_time_out';
    return status === 'blocked' && isForeseen ? t.likelyBlocked : t.statuses[status];
  };
}

/** The expected finish, or the word for why there is none. */
export function ExpectedEnd({
  outlook,
}: {
  outlook: (Outlook & { atRisk?: boolean }) | undefined;
}): ReactNode {
  const t = useMessages();
  const time = useForecastTime();
  const causeText = useCauseText();
  const statusText = useStatusText();
  if (!outlook) return <Nothing />;
  const { status, end, earliestEnd, atRisk } = outlook;
  const notes = [atRisk && t.atRisk, causeText(outlook), earliestEnd && t.notBefore(time(earliestEnd))];
  return (
    <Tooltip title={notes.filter(Boolean).join(' · ')}>
      <span className={atRisk || status === 'blocked' ? styles.warning : end ? undefined : 'muted'}>
        {status === 'expected' ? <time dateTime={end!}>≈ {time(end!)}</time> : statusText(outlook)}
      </span>
    </Tooltip>
  );
}

/** The outlooks of those of these instances that are unfinished. */
export function useOutlooks(ids: number[]): (id: number) => InstanceOutlook | undefined {
  const { data } = useApiQuery(
    'GET /projects/:project/forecast',
    { params: { project: useProject().name }, query: { id: ids, limit: ids.length } },
    { enabled: ids.length > 0, keepPrevious: true, every: FORECAST_REFRESH },
  );
  return (id) => (ids.includes(id) ? data?.items.find((item) => item.id === id) : undefined);
}

export function BackfillEnd({ id }: { id: number }): ReactNode {
  const { data } = useApiQuery(
    'GET /projects/:project/forecast/backfills',
    { params: { project: useProject().name } },
    { every: FORECAST_REFRESH },
  );
  return <ExpectedEnd outlook={data?.find(({ backfill }) => backfill === id)} />;
}
