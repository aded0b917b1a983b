import type { TaskDetail } from '@daywheel/core/api/tasks';
import { type Dependency, dependencySchema } from '@daywheel/core/definition/task';
import { adviseOn } from '@daywheel/core/matching/advice';
import { MINUTE } from '@daywheel/core/time/duration';
import type { UseQueryResult } from '@tanstack/react-query';
import { Alert } from 'antd';
import { type ReactNode, useMemo } from 'react';
import { useApiQuery } from '../../../api/hooks';
import { useProject } from '../../../session';
import { useSay } from '../../../i18n/say';
import { useNow } from '../../../ui/now';
import styles from '../develop.module.css';
import { useDraft } from '../draft';
import { MatchTimeline } from './match-timeline';
import { useMessages } from './messages';
import { useDraftTiming, useTiming } from './timing';

function useUpstream({ task: reference, output }: Dependency): UseQueryResult<TaskDetail> {
  const own = useProject().name;
  const found = useApiQuery(
    'GET /task-search',
    { query: { search: output ?? '' } },
    { enabled: output !== undefined, live: false },
  ).data?.find((match) => (match.output ?? match.name) === output);
  const [task = '', project = own] = reference?.split('/').reverse() ?? [found?.name, found?.project];
  return useApiQuery(
    'GET /projects/:project/tasks/:task',
    { params: { project, task } },
    { enabled: task !== '', live: false },
  );
}

/** Shows which upstream slots a dependency waits for, going by the two schedules alone. */
export function DependencyMatch({ dependency }: { dependency: Dependency }): ReactNode {
  const t = useMessages();
  const say = useSay();
  const now = useNow(MINUTE);
  const { definition } = useDraft();
  const drafted = useDraftTiming();
  const { data: task, error } = useUpstream(dependency);
  const upstream = useTiming(
    { schedule: task?.schedule ?? undefined, timezone: task?.timezone },
    task?.project,
  );
  const followsIt = definition.schedule === 'upstream' && definition.depends_on?.length === 1;
  const own = followsIt ? upstream : drafted;
  const rule = useMemo(() => dependencySchema.safeParse(dependency).data, [dependency]);

  if (error) return <Alert type="warning" title={error.message} />;
  if (!definition.schedule) return <p className={styles.note}>{t.needsSchedule}</p>;
  if (task && !task.definition?.schedule) return <Alert type="error" title={t.hasNoSchedule} />;
  if (!own || !upstream || !rule) return null;
  const { refusal, notes } = adviseOn(own, upstream, rule, now);
  if (refusal) return <Alert type="error" title={say(refusal)} />;
  return (
    <>
      <MatchTimeline {...{ own, upstream, rule, now }} />
      {notes.map(say).map((note) => (
        <Alert key={note} type="warning" title={note} style={{ marginTop: 8 }} />
      ))}
    </>
  );
}
