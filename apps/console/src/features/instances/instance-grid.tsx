import type { GridCell } from '@daywheel/core/api/days';
import type { InstanceFilter } from '@daywheel/core/api/instances';
import { familyParts } from '@daywheel/core/definition/family';
import { addDays } from '@daywheel/core/time/zone';
import { Pagination } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { useFormatDate } from '../../i18n/dates';
import { useTerms } from '../../i18n/terms';
import { EmptyState } from '../../ui/empty-state';
import { FamilyName } from '../../ui/family-name';
import { Loaded } from '../../ui/loaded';
import { useToday } from '../../ui/now';
import { Panel } from '../../ui/panel';
import { mostPressing, useDescribeCounts } from '../../ui/state-bar';
import { stateColours, StateIcon, StateTag } from '../../ui/state-tag';
import { useUrlFilters } from '../../ui/url-filters';
import styles from './instances.module.css';
import { useMessages } from './messages';

const PAGE_SIZE = 40;
const DEFAULT_DAYS = 14;
const LEGEND = [
  'succeeded',
  'failed',
  'running',
  'retrying',
  'queued',
  'waiting',
  'paused',
  'skipped',
] as const;

interface Dates {
  from: string;
  to: string;
}

/** The dates in the address. Without a range there, the fortnight up to that day or to tomorrow. */
export function useGridDates(): Dates {
  const url = useUrlFilters();
  const today = useToday();
  const to = url.date('to') ?? addDays(today, 1);
  const from = url.date('from');
  return { from: from && from < to ? from : addDays(to, 1 - DEFAULT_DAYS), to };
}

export function InstanceGrid({ filter, from, to }: { filter: InstanceFilter } & Dates): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const formatDate = useFormatDate();
  const today = useToday();
  const project = useProject().name;
  const url = useUrlFilters();
  const page = url.number('page') || 1;
  const { search, owner, tag, family } = filter;
  const grid = useApiQuery(
    'GET /projects/:project/grid',
    {
      params: { project },
      query: {
        from,
        to,
        search,
        owner,
        tag,
        family,
        fold: !search && !family,
        offset: (page - 1) * PAGE_SIZE,
        limit: PAGE_SIZE,
      },
    },
    { keepPrevious: true },
  );

  return (
    <Panel flush>
      <Loaded query={grid}>
        {({ dates, rows, total }) =>
          total === 0 ? (
            <EmptyState title={t.noTasks} />
          ) : (
            <>
              <div className={styles.grid}>
                <table>
                  <thead>
                    <tr>
                      <th>{terms.field.task}</th>
                      {dates.map((date) => (
                        <th key={date} aria-current={date === today && 'date'}>
                          {date === today ? t.presets.today : formatDate(date, { weekday: 'short' })}
                          <br />
                          {date.slice(5)}
                        </th>
                      ))}
                    </tr>
                  </thead>
                  <tbody>
                    {rows.map(({ task, fold, cells }) => (
                      <tr key={task}>
                        <th scope="row" className="ellipsis" title={fold?.family ?? task}>
                          {fold ? (
                            <FamilyName {...fold} />
                          ) : (
                            <Link to={paths.task(project, task)}>{task}</Link>
                          )}
                        </th>
                        {cells.map((cell, index) => (
                          <td key={dates[index]}>
                            <Cell task={task} family={fold?.family} date={dates[index]!} {...cell} />
                          </td>
                        ))}
                        {cells.length === 0 && (
                          <td colSpan={dates.length} className="muted">
                            {t.tooManyToCount}
                          </td>
                        )}
                      </tr>
                    ))}
                  </tbody>
                </table>
              </div>
              <div className={styles.pager}>
                <span className={styles.legend}>
                  {LEGEND.map((state) => (
                    <StateTag key={state} state={state} />
                  ))}
                </span>
                <Pagination
                  size="small"
                  hideOnSinglePage
                  showSizeChanger={false}
                  current={page}
                  pageSize={PAGE_SIZE}
                  total={total}
                  onChange={(chosen) => url.set({ page: chosen })}
                />
              </div>
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}

interface CellProps extends GridCell {
  task: string;
  /** If the row stands for one. */
  family?: string;
  date: string;
}

/** Shows the most pressing state of the day, and how many of several instances are in it. */
function Cell({ task, family, date, states, instanceId }: CellProps): ReactNode {
  const project = useProject().name;
  const label = `${family ? familyParts(family).name : task}, ${date}: ${useDescribeCounts()(states)}`;
  const state = mostPressing(states);
  if (!state) return <span className={styles.noCell} />;
  const to = instanceId
    ? paths.instance(project, instanceId)
    : paths.instances(project, { ...(family ? { family } : { task }), from: date, to: date });
  return (
    <Link className={styles.cell} style={stateColours(state)} to={to} title={label} aria-label={label}>
      <StateIcon state={state} decorative />
      {instanceId === null && states[state]}
    </Link>
  );
}
