import { writeJson } from '@daywheel/core/json';
import type { InstanceDetail } from '@daywheel/core/api/instances';
import { hasEnded } from '@daywheel/core/lifecycle/states';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../../paths';
import { useTerms } from '../../i18n/terms';
import { Revision } from '../../ui/git-revision';
import { Panel } from '../../ui/panel';
import { Duration, Nothing, Time } from '../../ui/time';
import { useMessages as useForecastMessages } from '../forecast/messages';
import { ExpectedEnd, useOutlooks } from '../forecast/outlook';
import styles from './instance.module.css';
import { useMessages } from './messages';

export function Facts({ instance }: { instance: InstanceDetail }): ReactNode {
  const t = useMessages();
  const { field, ...terms } = useTerms();
  const { project, task, timezone: zone, version, newerVersion, backfill, startedAt, endedAt } = instance;
  return (
    <Panel title={t.details} extra={<Link to={paths.instances(project, { task })}>{t.otherInstances}</Link>}>
      <dl className={styles.facts}>
        <Fact name={field.task}>
          <Link to={paths.task(project, task)}>{task}</Link>
        </Fact>
        <Fact name={field.type}>{terms.type(instance.type)}</Fact>
        <Fact name={field.version}>
          {version === null ? t.draft : `v${version}`}
          {newerVersion !== null && <span className="muted"> · {t.newerVersion(newerVersion)}</span>}
          {' · '}
          <Link to={paths.editTask(project, task)}>{t.editTask}</Link>
        </Fact>
        {instance.revision && (
          <Fact name={field.revision}>
            <Revision value={instance.revision} />
          </Fact>
        )}
        {backfill !== null && (
          <Fact name={terms.kind.backfill}>
            <Link to={paths.backfill(project, backfill)}>#{backfill}</Link>
          </Fact>
        )}
        <Fact name={field.owner}>{instance.owner ?? <Nothing />}</Fact>
        <Fact name={field.sessionTime}>
          <Time value={instance.sessionTime} zone={zone} />
        </Fact>
        <Fact name={field.started}>
          <Time value={startedAt} zone={zone} seconds />
        </Fact>
        <Fact name={field.ended}>
          <Time value={endedAt} zone={zone} seconds />
        </Fact>
        {!instance.parentId && !hasEnded(instance.state) && <Outlook id={instance.id} />}
        <Fact name={field.duration}>
          <Duration from={startedAt} to={endedAt} />
        </Fact>
        <Fact name={field.timezone}>{zone}</Fact>
        <Fact name={field.pool}>{instance.pool}</Fact>
        <Fact name={field.priority}>{instance.priority}</Fact>
        <Fact name={t.rerunMode}>{t.rerunModes[instance.rerunMode]}</Fact>
        {Object.entries(instance.params).map(([name, value]) => (
          <Fact key={name} name={name}>
            <code>{typeof value === 'string' ? value : writeJson(value)}</code>
          </Fact>
        ))}
      </dl>
    </Panel>
  );
}

function Outlook({ id }: { id: number }): ReactNode {
  const t = useForecastMessages();
  const { field } = useTerms();
  const outlook = useOutlooks([id])(id);
  return (
    <>
      <Fact name={field.expectedEnd}>
        <ExpectedEnd outlook={outlook} />
      </Fact>
      {outlook?.deadline && (
        <Fact name={t.deadline}>
          <Time value={outlook.deadline} short />
          {outlook.atRisk && ` · ${t.atRisk}`}
        </Fact>
      )}
    </>
  );
}

export function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}
