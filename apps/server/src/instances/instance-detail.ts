import type { AttemptView, InstanceDetail, InstanceEventView, WaitView } from '@daywheel/core/api/instances';
import { commentOf } from '@daywheel/core/lifecycle/causes';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { msg } from '@daywheel/core/messages/message';
import { parseMessage } from '@daywheel/core/messages/serialize';
import { Refusal } from '@daywheel/core/refusal';
import { formatOptionalTime, formatTime } from '@daywheel/core/time/zone';
import { checksOfInstance } from '@daywheel/engine/features/checks/history';
import { variablesOfInstance } from '@daywheel/engine/features/projects/variables/of-attempts';
import { readWait } from '@daywheel/engine/lifecycle/reads/waits';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { readUpstreams } from './instance-upstreams';
import { readInstanceValues } from './instance-values';
import { INSTANCE_COLUMNS, INSTANCE_JOINS, type InstanceRow, toInstanceView } from './instance-view';

const ATTEMPTS_SHOWN = 200;
const EVENTS_SHOWN = 500;

type DetailRow = InstanceRow &
  Pick<InstanceDetail, 'parentId' | 'pool' | 'priority' | 'params' | 'newerVersion' | 'revision'>;

export async function readInstanceDetail(engine: Engine, id: number): Promise<Untranslated<InstanceDetail>> {
  const [row] = await engine.query<DetailRow>(
    `SELECT ${INSTANCE_COLUMNS}, i.parent_id AS "parentId", i.pool, i.priority, 
       coalesce(i.params, '{}') - '{last_executed_session,last_succeeded_session}'::text[] AS params,
       CASE WHEN v.id > pinned.id THEN v.number END AS "newerVersion", pinned.revision
     FROM instance i ${INSTANCE_JOINS} WHERE i.id = $1`,
    [id],
  );
  if (!row) throw new Refusal('not_found', msg('no_such_instance', { id }));
  const [attemptList, history, upstreams, values, checks, wait, variables] = await Promise.all([
    readAttempts(engine, id, row.timezone),
    readHistory(engine, id, row.timezone),
    readUpstreams(engine, id),
    readInstanceValues(engine, id),
    checksOfInstance(engine, id),
    readWaitView(engine, id, row.timezone),
    variablesOfInstance(engine, id),
  ]);
  return {
    ...toInstanceView(row),
    checks,
    wait,
    variables,
    attemptList,
    history,
    ...upstreams,
    ...values,
  };
}

async function readWaitView(
  engine: Engine,
  id: number,
  zone: string,
): Promise<Untranslated<WaitView> | null> {
  const wait = await readWait(engine, id);
  return (
    wait && {
      ...wait,
      since: formatOptionalTime(wait.since, zone),
      probedAt: formatOptionalTime(wait.probedAt, zone),
      nextProbeAt: formatOptionalTime(wait.nextProbeAt, zone),
    }
  );
}

async function readAttempts(engine: Engine, id: number, zone: string): Promise<Untranslated<AttemptView>[]> {
  type Row = Omit<AttemptView, 'startedAt' | 'endedAt'> & { startedAt: number; endedAt: number | null };
  const rows = await engine.query<Row>(
    `SELECT a.number, v.number AS version, w.host AS worker, a.started_at AS "startedAt", a.ended_at AS "endedAt",
       a.exit_code AS "exitCode", a.reason, a.message, a.code
     FROM attempt a LEFT JOIN version v ON v.id = a.version_id LEFT JOIN worker w ON w.id = a.worker_id
     WHERE a.instance_id = $1 ORDER BY a.number DESC LIMIT ${ATTEMPTS_SHOWN}`,
    [id],
  );
  return rows.reverse().map((row) => ({
    ...row,
    message: parseMessage(row.message),
    startedAt: formatTime(row.startedAt, zone),
    endedAt: formatOptionalTime(row.endedAt, zone),
  }));
}

async function readHistory(
  engine: Engine,
  id: number,
  zone: string,
): Promise<Untranslated<InstanceEventView>[]> {
  const rows = await engine.query<Omit<InstanceEventView, 'at'> & { at: number }>(
    `SELECT at, state, reason, cause, actor, comment FROM instance_event
     WHERE instance_id = $1 ORDER BY id DESC LIMIT ${EVENTS_SHOWN}`,
    [id],
  );
  return rows.reverse().map((row) => ({ ...row, at: formatTime(row.at, zone), comment: commentOf(row) }));
}
