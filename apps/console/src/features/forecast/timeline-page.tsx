import { MAX_TIMELINE_INSTANCES } from '@daywheel/core/limits';
import { Checkbox } from 'antd';
import { type ReactNode, useMemo } from 'react';
import { useApiQuery } from '../../api/hooks';
import { useProject } from '../../session';
import { useFormatDate } from '../../i18n/dates';
import { DayStepper } from '../../ui/day-stepper';
import { EmptyState } from '../../ui/empty-state';
import { Loaded } from '../../ui/loaded';
import { useToday } from '../../ui/now';
import { PageHeader } from '../../ui/page-header';
import { Panel } from '../../ui/panel';
import { SearchInput } from '../../ui/search-input';
import { useUrlFilters } from '../../ui/url-filters';
import { PathTable, useCriticalPath } from './critical-path';
import { useMessages } from './messages';
import { FORECAST_REFRESH } from './outlook';
import { TimelineChart, TimelineLegend } from './timeline-chart';
import styles from './timeline.module.css';

export function TimelinePage(): ReactNode {
  const t = useMessages();
  const formatDate = useFormatDate();
  const url = useUrlFilters();
  const today = useToday();
  const date = url.date('date') ?? today;
  const search = url.text('search');
  const isPathOnly = url.text('only') === 'path';
  // Too large to read again at every change.
  const timeline = useApiQuery(
    'GET /projects/:project/timeline',
    { params: { project: useProject().name }, query: { date, search } },
    { live: false, keepPrevious: true, every: FORECAST_REFRESH },
  );
  const path = useCriticalPath(url.number('instance') ?? timeline.data?.focus ?? null).data;
  const onPath = useMemo(() => new Set(path?.legs.map(({ id }) => id)), [path]);

  return (
    <>
      <PageHeader
        title={t.timeline}
        tags={<span className="muted">{formatDate(date, { dateStyle: 'full' })}</span>}
        actions={
          <>
            <Checkbox
              className={styles.pathOnly}
              checked={isPathOnly}
              onChange={({ target }) => url.set({ only: target.checked ? 'path' : null })}
            >
              {t.pathOnly}
            </Checkbox>
            <SearchInput label={t.search} value={search} onChange={(text) => url.set({ search: text })} />
            <DayStepper date={date} onChange={(chosen) => url.set({ date: chosen, instance: null })} />
          </>
        }
      />
      <Panel flush>
        <Loaded query={timeline}>
          {(day) =>
            day.rows.length === 0 ? (
              <EmptyState title={search ? t.noMatch : t.nothing} />
            ) : (
              <>
                <TimelineChart
                  timeline={day}
                  path={onPath}
                  isPathOnly={isPathOnly}
                  isSearch={search !== undefined}
                  onChoose={(instance) => url.set({ instance })}
                />
                <div className={styles.foot}>
                  <span>
                    {t.tasks(day.rows.length)} ·{' '}
                    {day.truncated ? t.firstOnly(MAX_TIMELINE_INSTANCES) : t.choose}
                  </span>
                  <TimelineLegend />
                </div>
              </>
            )
          }
        </Loaded>
      </Panel>
      {path && (
        <Panel flush title={t.pathOf(path.legs.at(-1)!.task)}>
          <PathTable path={path} />
        </Panel>
      )}
    </>
  );
}
