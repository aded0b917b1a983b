import type { TableDetail, TableSlot, TableWriter } from '@daywheel/core/api/tables';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { Panel } from '../../ui/panel';
import { StateTag } from '../../ui/state-tag';
import { Time, useTimeText } from '../../ui/time';
import { Why } from '../diagnosis/why';
import { ExpectedEnd, FORECAST_REFRESH } from '../forecast/outlook';
import { FreshnessTag } from './freshness-tag';
import { useMessages } from './messages';
import { TaskLink } from './table-tasks';
import styles from './tables.module.css';

/** The least fresh come first. The rest are in the list of writers. */
const WRITERS_SHOWN = 5;

export function TableFreshness({
  table: { writers, writerCount, freshness },
}: {
  table: TableDetail;
}): ReactNode {
  const t = useMessages();
  return (
    <Panel title={t.freshness}>
      <div className={styles.stack}>
        {writers.length === 0 && (
          <span className="muted">{freshness === 'unknown' ? t.writtenElsewhere : t.noWriter}</span>
        )}
        {writers.slice(0, WRITERS_SHOWN).map((writer) => (
          <div key={writer.id} className={styles.stack}>
            {(writerCount > 1 || !writer.isOpen) && (
              <div className={styles.writer}>
                <TaskLink task={writer} />
                <FreshnessTag freshness={writer.freshness} />
              </div>
            )}
            {writer.isOpen ? (
              <Progress writer={writer} />
            ) : (
              <span className="muted">{t.writtenElsewhere}</span>
            )}
            {writer.due && <Diagnosis instanceId={writer.due.id} />}
          </div>
        ))}
        {writerCount > WRITERS_SHOWN && <span className="muted">{t.more(writerCount - WRITERS_SHOWN)}</span>}
      </div>
    </Panel>
  );
}

function Progress({ writer }: { writer: TableWriter }): ReactNode {
  const t = useMessages();
  const timeText = useTimeText();
  const { project, written, due, dueCount, gaps, next, nextRun, frequency } = writer;
  const awaited = due ?? next;
  const forecast = useApiQuery(
    'GET /projects/:project/forecast',
    { params: { project }, query: { id: awaited ? [awaited.id] : [] } },
    { enabled: awaited !== null, every: FORECAST_REFRESH },
  );
  const link = ({ id, planTime }: TableSlot): ReactNode => (
    <Link key={id} to={paths.instance(project, id)}>
      <Time short value={planTime} />
    </Link>
  );
  return (
    <dl className={styles.facts}>
      <Fact
        label={t.lastWritten}
        note={written?.endedAt && t.writtenAt(timeText(written.endedAt, { short: true }))}
      >
        {written ? link(written) : t.never}
      </Fact>
      {due ? (
        <Fact label={t.dueSlot} note={dueCount > 1 && t.andEarlier(dueCount - 1)}>
          {link(due)}
          <StateTag state={due.state} />
        </Fact>
      ) : (
        <Fact label={t.nextSlot} note={frequency === null && t.onDemand}>
          {next ? link(next) : <Time short value={nextRun} />}
        </Fact>
      )}
      {awaited && (
        <Fact label={t.expected}>
          <ExpectedEnd outlook={forecast.data?.items[0]} />
        </Fact>
      )}
      {gaps.length > 0 && <Fact label={t.gaps}>{gaps.map(link)}</Fact>}
    </dl>
  );
}

function Fact({
  label,
  note,
  children,
}: {
  label: string;
  note?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div>
      <dt className="muted">{label}</dt>
      <dd className={styles.value}>{children}</dd>
      {note && <dd className="muted">{note}</dd>}
    </div>
  );
}

function Diagnosis({ instanceId }: { instanceId: number }): ReactNode {
  const { data } = useApiQuery('GET /instances/:instanceId', { params: { instanceId } });
  // Asked for here too, so that it does not wait for the instance.
  useApiQuery('GET /instances/:instanceId/why', { params: { instanceId } });
  return data && <Why instance={data} />;
}
