import type { TableTask } from '@daywheel/core/api/tables';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../../paths';
import { useQualifiedName } from '../../ui/instance-link';
import { Panel } from '../../ui/panel';
import { useMessages } from './messages';
import styles from './tables.module.css';

/** There is no link to a task of a project that the user is not in. */
export function TaskLink({ task: { project, name, isOpen } }: { task: TableTask }): ReactNode {
  const shown = useQualifiedName()({ project, task: name });
  return isOpen ? <Link to={paths.task(project, name)}>{shown}</Link> : <span>{shown}</span>;
}

export function TableTasks({
  title,
  tasks,
  total,
}: {
  title: string;
  tasks: TableTask[];
  total: number;
}): ReactNode {
  const t = useMessages();
  return (
    <Panel title={title}>
      <ul className={styles.list}>
        {total === 0 && <li className="muted">{t.nobody}</li>}
        {tasks.map((task) => (
          <li key={task.id}>
            <TaskLink task={task} />
            <span className="muted">{task.owner}</span>
          </li>
        ))}
        {total > tasks.length && <li className="muted">{t.more(total - tasks.length)}</li>}
      </ul>
    </Panel>
  );
}
