import { MAX_TREND_DAYS } from '@daywheel/core/trends/days';
import { RANKINGS } from '@daywheel/core/trends/rankings';
import { Segmented, Tabs } from 'antd';
import type { ReactNode } from 'react';
import { PageHeader } from '../../ui/page-header';
import { useUrlFilters } from '../../ui/url-filters';
import { useMessages } from './messages';
import { PoolLoads } from './pool-loads';
import { TaskRanking } from './task-ranking';
import { USUAL } from './trend-reads';
import styles from './trends.module.css';

const TABS = [...RANKINGS, 'pools'] as const;
const PERIODS = [7, 30, MAX_TREND_DAYS];

export function TrendsPage(): ReactNode {
  const t = useMessages();
  const url = useUrlFilters();
  const tab = url.oneOf('by', TABS) ?? USUAL.by;
  const days = Math.min(url.number('days') || USUAL.days, MAX_TREND_DAYS);
  const periods = [...new Set([...PERIODS, days])].sort((a, b) => a - b);
  return (
    <>
      <PageHeader
        title={t.title}
        actions={
          <Segmented
            aria-label={t.period}
            value={days}
            options={periods.map((value) => ({ value, label: t.days(value) }))}
            onChange={(value) => url.set({ days: value, page: null })}
          />
        }
      />
      <Tabs
        className={styles.tabs}
        activeKey={tab}
        onChange={(by) => url.set({ by, page: null })}
        items={TABS.map((key) => ({
          key,
          label: t.tabs[key],
          children:
            key === tab &&
            (key === 'pools' ? <PoolLoads days={days} /> : <TaskRanking by={key} days={days} />),
        }))}
      />
    </>
  );
}
