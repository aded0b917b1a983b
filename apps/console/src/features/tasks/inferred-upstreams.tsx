import type { TaskDetail } from '@daywheel/core/api/tasks';
import { Flex } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { defineMessages, formatCount } from '../../i18n/messages';
import { paths } from '../../paths';

const SHOWN = 10;

const useMessages = defineMessages({
  en: {
    writes: (table: string) => `writes ${table}`,
    more: (count: number) => `and ${formatCount(count)} more`,
    none: 'It found no task to wait for.',
  },
  zh: {
    writes: (table) => `写入 ${table}`,
    more: (count) => `另有 ${formatCount(count)} 个`,
    none: '没有找到需要等待的任务。',
  },
});

/** What `depends_on: auto` stands for in the published version, each with the table that leads to it. */
export function InferredUpstreams({ task }: { task: TaskDetail }): ReactNode {
  const t = useMessages();
  const inferred = task.upstreams.filter(({ table }) => table !== null);
  if (inferred.length === 0) return <span className="muted">{t.none}</span>;
  return (
    <div>
      {inferred.slice(0, SHOWN).map(({ id, project, name, table }) => (
        <Flex key={id} wrap gap="0 8px">
          {project === task.project ? (
            <Link to={paths.task(project, name)}>{name}</Link>
          ) : (
            `${project}/${name}`
          )}{' '}
          <span className="muted">{t.writes(table!)}</span>
        </Flex>
      ))}
      {inferred.length > SHOWN && <span className="muted">{t.more(inferred.length - SHOWN)}</span>}
    </div>
  );
}
