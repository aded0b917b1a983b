import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { Loaded } from '../../ui/loaded';
import { Panel } from '../../ui/panel';
import { StateIcon } from '../../ui/state-tag';
import { Duration, Time } from '../../ui/time';
import { useMessages } from './messages';
import styles from './today.module.css';

const SHOWN = 8;

export function RunningNow(): ReactNode {
  const t = useMessages();
  const project = useProject().name;
  const running = useApiQuery('GET /projects/:project/instances', {
    params: { project },
    query: { state: ['running'], order: 'oldest', limit: SHOWN },
  });
  const all = <Link to={paths.instances(project, { state: 'running', dates: 'all' })}>{t.seeAll}</Link>;
  return (
    <Panel title={t.runningNow} extra={running.data?.next && all}>
      <Loaded query={running}>
        {({ items }) =>
          items.length === 0 ? (
            <span className="muted">{t.nothingRunning}</span>
          ) : (
            <ul className={styles.running}>
              {items.map((instance) => (
                <li key={instance.id}>
                  <StateIcon state="running" decorative />
                  <Link className="ellipsis" to={paths.instance(project, instance.id)}>
                    {instance.task}
                  </Link>
                  <span className="muted">
                    <Time value={instance.planTime} zone={instance.timezone} short />
                  </span>
                  <Duration from={instance.startedAt} to={null} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}
