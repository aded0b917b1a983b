import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { useTerms } from '../../i18n/terms';
import { FamilyLabel } from '../../ui/family-name';
import { Loaded } from '../../ui/loaded';
import { Panel } from '../../ui/panel';
import { StateIcon } from '../../ui/state-tag';
import { Duration, Time } from '../../ui/time';
import { useMessages } from './messages';
import styles from './today.module.css';

const SHOWN = 8;

export function RunningNow(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const project = useProject().name;
  const everyDay = { state: 'running', dates: 'all' };
  const running = useApiQuery('GET /projects/:project/instances', {
    params: { project },
    query: { state: ['running'], order: 'oldest', fold: true, limit: SHOWN },
  });
  const all = <Link to={paths.instances(project, everyDay)}>{t.seeAll}</Link>;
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
                  {instance.fold ? (
                    <Link
                      className="ellipsis"
                      to={paths.instances(project, { ...everyDay, family: instance.fold.family })}
                    >
                      <FamilyLabel family={instance.fold.family} />
                    </Link>
                  ) : (
                    <Link className="ellipsis" to={paths.instance(project, instance.id)}>
                      {instance.task}
                    </Link>
                  )}
                  <span className="muted">
                    <Time value={instance.planTime} zone={instance.timezone} short />
                  </span>
                  {instance.fold ? (
                    <span>{terms.tasks(instance.fold.states.running ?? 0)}</span>
                  ) : (
                    <Duration from={instance.startedAt} to={null} />
                  )}
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}
