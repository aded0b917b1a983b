import { LeftOutlined, RightOutlined } from '@ant-design/icons';
import { addDays } from '@daywheel/core/time/zone';
import { Button, Space } from 'antd';
import type { ReactNode } from 'react';
import { useApiQuery } from '../../api/hooks';
import { useProject } from '../../app/session';
import { useFormatDate } from '../../i18n/dates';
import { useToday } from '../../ui/now';
import { PageHeader } from '../../ui/page-header';
import { useUrlFilters } from '../../ui/url-filters';
import { Completions } from './completions';
import { FirstTask } from './first-task';
import { useMessages } from './messages';
import { NeedsAttention } from './needs-attention';
import { Progress } from './progress';
import { RunningNow } from './running-now';
import styles from './today.module.css';

export function TodayPage(): ReactNode {
  const t = useMessages();
  const formatDate = useFormatDate();
  const params = { project: useProject().name };
  const filters = useUrlFilters();
  const today = useToday();
  const date = filters.date('date') ?? today;
  const day = useApiQuery('GET /projects/:project/day', { params, query: { date } }, { keepPrevious: true });
  const tasks = useApiQuery(
    'GET /projects/:project/tasks',
    { params, query: { limit: 1 } },
    { enabled: day.data?.total === 0 },
  );
  const show = (chosen: string) => filters.set({ date: chosen === today ? null : chosen });

  if (date === today && day.data?.total === 0 && tasks.data?.total === 0) return <FirstTask />;
  return (
    <>
      <PageHeader
        title={date === today ? t.title : date}
        tags={<span className="muted">{formatDate(date, { dateStyle: 'full' })}</span>}
        actions={
          <Space.Compact>
            <Button
              aria-label={t.dayBefore}
              icon={<LeftOutlined />}
              onClick={() => show(addDays(date, -1))}
            />
            <Button onClick={() => show(today)}>{t.today}</Button>
            <Button aria-label={t.dayAfter} icon={<RightOutlined />} onClick={() => show(addDays(date, 1))} />
          </Space.Compact>
        }
      />
      <div className={styles.columns}>
        <div className={styles.column}>
          <NeedsAttention date={date} />
          <Completions date={date} completions={day.data?.completions} />
        </div>
        <div className={styles.column}>
          <Progress day={day} />
          {date === today && <RunningNow />}
        </div>
      </div>
    </>
  );
}
