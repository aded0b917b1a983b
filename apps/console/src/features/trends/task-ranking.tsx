import type { TaskTrends } from '@daywheel/core/api/trends';
import type { Ranking } from '@daywheel/core/trends/rankings';
import { Alert, Pagination } from 'antd';
import type { ReactNode } from 'react';
import { useApiQuery } from '../../api/hooks';
import { useProject } from '../../session';
import { EmptyState } from '../../ui/empty-state';
import { Loaded } from '../../ui/loaded';
import { Panel } from '../../ui/panel';
import { useUrlFilters } from '../../ui/url-filters';
import { useMessages } from './messages';
import { TrendChart } from './trend-chart';
import { TrendFacts } from './trend-facts';
import { PAGE_SIZE, rankingInput, TREND_QUERY } from './trend-reads';
import styles from './trends.module.css';

const LAST_PAGE = 100_000;

export function TaskRanking({ by, days }: { by: Ranking; days: number }): ReactNode {
  const t = useMessages();
  const url = useUrlFilters();
  const page = Math.min(url.number('page') || 1, LAST_PAGE);
  const query = useApiQuery(
    'GET /projects/:project/trends/tasks',
    rankingInput(useProject().name, { by, days }, page),
    TREND_QUERY,
  );
  return (
    <Loaded query={query}>
      {(trends) => (
        <div className={styles.stack}>
          {trends.unread > 0 && <Alert type="info" showIcon title={t.unread(trends.unread)} />}
          <Panel flush>
            {trends.total === 0 ? (
              <Nothing by={by} trends={trends} />
            ) : (
              <>
                <p className={styles.about}>
                  {t.about[by]} {by === 'duration' && t.coverage(trends.compared, trends.tooFewRuns)}
                  {by === 'failures' && (
                    <span className={styles.legend}>
                      <span data-key="failed">{t.failed}</span>
                      <span data-key="rerun">{t.rerunOnly}</span>
                    </span>
                  )}
                </p>
                <ol className={styles.ranking} aria-label={t.tabs[by]}>
                  {trends.items.map((trend) => (
                    <li key={trend.task}>
                      <TrendFacts by={by} trend={trend} />

                      <TrendChart by={by} trend={trend} from={trends.from} to={trends.to} />
                    </li>
                  ))}
                </ol>
                <Pagination
                  className={styles.pages}
                  align="end"
                  current={page}
                  total={trends.total}
                  pageSize={PAGE_SIZE}
                  hideOnSinglePage={page === 1}
                  showSizeChanger={false}
                  onChange={(chosen) => {
                    url.set({ page: chosen });
                    scrollTo(0, 0);
                  }}
                />
              </>
            )}
          </Panel>
        </div>
      )}
    </Loaded>
  );
}

/** Says that all is well only if there was something to judge. */
function Nothing({
  by,
  trends: { unread, compared, tooFewRuns },
}: {
  by: Ranking;
  trends: TaskTrends;
}): ReactNode {
  const t = useMessages();
  if (unread > 0) return <EmptyState title={t.reading} />;
  if (by === 'deadlines') return <EmptyState title={t.none[by]} hint={t.needsDeadline} />;
  if (by === 'duration' && compared === 0) return <EmptyState title={t.noHistory} hint={t.needsHistory} />;
  if (compared + tooFewRuns === 0) return <EmptyState title={t.noLoad} />;
  return <EmptyState title={t.none[by]} hint={by === 'duration' && t.coverage(compared, tooFewRuns)} />;
}
