import { connectionKey, createJob, type Job } from '@daywheel/core/forecast/job';
import { idsOf } from '@daywheel/core/ids-of';
import type { ProbeOutcome } from '@daywheel/core/lifecycle/waits';
import { MAX_FORECAST_INSTANCES } from '@daywheel/core/limits';
import { parseDuration } from '@daywheel/core/time/duration';
import type { Queryable } from '../../database/connection';
import { failuresSeen } from '../../lifecycle/dependencies/conditions';
import { NEEDS_NO_WORKER } from '../../lifecycle/transitions/advance';
import { MAY_TAKE_SIGNAL, signalOfSlot } from '../../lifecycle/reads/external-signals';
import { maySkip, type Pending, skipsAt, timesOutAt } from '../../lifecycle/transitions/next-state';

const RANKED = `SELECT id, (state = 'paused')::int * 2 + (kind = 'backfill')::int AS rank, not_before
  FROM task_instance WHERE`;

/**
 * Each branch reads one partial index: outside a backfill, whatever waits has a timer.
 * A failure counts while its deadline is still to come.
 */
const UNFINISHED = `SELECT to_json(ARRAY(SELECT id FROM (
    ${RANKED} due_at IS NOT NULL AND state = 'waiting' AND kind <> 'backfill'
    UNION ALL ${RANKED} state IN ('queued', 'running', 'retrying')
    UNION ALL ${RANKED} sla_at IS NOT NULL AND state = 'failed'
    UNION ALL ${RANKED} state = 'paused' AND project_id = ANY(ARRAY(SELECT id FROM project))
    UNION ALL ${RANKED} state = 'waiting' AND kind = 'backfill' AND run_group_id = ANY(ARRAY(SELECT id FROM backfill))
  ) unfinished ORDER BY rank, not_before LIMIT ${MAX_FORECAST_INSTANCES + 1})) AS ids`;

/** Those that matter most come first. There is one more than a forecast covers, if there are that many. */
export async function unfinishedIds(db: Queryable): Promise<number[]> {
  const [row] = await db.query<{ ids: number[] }>(UNFINISHED);
  return row!.ids;
}

/** When the instance `i` could first have started, leaving reruns aside. */
export const FIRST_DUE = 'greatest(i.created_at, least(i.plan_time, i.not_before))';

const INSTANCES = `
  SELECT i.id, i.state, i.kind, i.run_group_id AS "runGroupId", i.version_id AS "versionId", i.plan_time AS "planTime",
    ${FIRST_DUE} AS "firstDue", i.not_before AS "notBefore", i.wait_since AS "waitSince", i.started_at AS "startedAt",
    CASE WHEN i.state = 'running' THEN i.changed_at END AS "runningSince", i.pool, i.priority, i.lane, i.admitted,
    i.is_rerun AS "isRerun", i.unmet, i.auto_reruns AS "autoReruns", CASE WHEN i.state <> 'paused' THEN i.sla_at END AS deadline,
    CASE WHEN i.state = 'waiting' AND i.unmet = 0
      THEN (SELECT coalesce(outcome, 'not_yet') FROM wait WHERE instance_id = i.id AND state = 'probing') END AS probed
  FROM unnest($1::bigint[]) AS chosen (id), LATERAL (SELECT * FROM instance WHERE id = chosen.id OFFSET 0) i
  WHERE i.state NOT IN ('succeeded', 'skipped')`;

const SIGNALLED = `SELECT i.id FROM unnest($1::bigint[]) AS chosen (id) JOIN instance i USING (id) JOIN version v ON v.id = i.version_id,
  LATERAL ${signalOfSlot('i.task_id', 'i.plan_time')} s WHERE ${MAY_TAKE_SIGNAL} AND NOT s.fails`;

const POLICIES = `
  SELECT v.id, t.id AS "taskId", t.project_id AS "projectId", ${NEEDS_NO_WORKER} AS virtual, v.on_by_upstream AS "onByUpstream", v.max_active AS "maxActive",
    v.wait_timeout AS "waitTimeout", v.skip_on_overtime AS "skipOnOvertime", v.skip_delayed_by AS "skipDelayedBy",
    v.definition #>> '{sla,margin}' AS margin, v.type = 'external' AS "isExternal", v.connections
  FROM unnest($1::int[]) AS chosen (id),
    LATERAL (SELECT * FROM version WHERE id = chosen.id OFFSET 0) v, LATERAL (SELECT * FROM task WHERE id = v.task_id OFFSET 0) t`;

interface Row
  extends
    Pick<Pending, 'id' | 'state' | 'kind' | 'pool' | 'waitSince' | 'isRerun' | 'unmet' | 'autoReruns'>,
    Pick<Job, 'planTime' | 'notBefore' | 'runningSince' | 'priority' | 'admitted' | 'deadline'> {
  runGroupId: number;
  versionId: number;
  firstDue: number;
  startedAt: number | null;
  lane: number | null;
  /** The outcome of its last probe, if it waits for data now. */
  probed: ProbeOutcome | null;
}

interface Policy extends Pick<
  Pending,
  'id' | 'taskId' | 'virtual' | 'maxActive' | 'waitTimeout' | 'skipOnOvertime' | 'skipDelayedBy'
> {
  projectId: number;
  margin: string | null;
  isExternal: boolean;
  connections: string[] | null;
  onByUpstream: Job['onByUpstream'];
}

interface Unfinished {
  job: Job;
  runGroupId: number;
  projectId: number;
  /** It has upstreams still to wait for. */
  isWaiter: boolean;
}

function jobOf(row: Row, policy: Policy, lacksSignal: boolean): Job {
  const { kind, planTime, notBefore, waitSince, isRerun, autoReruns, unmet } = row;
  const { waitTimeout, skipDelayedBy } = policy;
  const clocks = {
    kind,
    planTime,
    notBefore,
    waitSince,
    isRerun,
    autoReruns,
    unmet,
    waitTimeout,
    skipDelayedBy,
    isStep: false,
  };
  const isBackfill = kind === 'backfill';
  const job = createJob({
    id: row.id,
    state: row.state,
    taskId: policy.taskId,
    planTime,
    dueAt: isRerun ? Math.max(row.firstDue, waitSince) : row.firstDue,
    start: row.startedAt,
    usual: policy.virtual ? 0 : null,
    notBefore,
    runningSince: row.runningSince,
    pool: policy.virtual ? null : row.pool,
    projectId: policy.projectId,
    connections: policy.connections?.map((name) => connectionKey(policy.projectId, name)),
    priority: row.priority,
    maxActive: policy.maxActive,
    skipOnOvertime: policy.skipOnOvertime && maySkip(clocks),
    skipsAt: skipsAt(clocks),
    // In a backfill, the wait is timed only from admission.
    timesOutAt: isBackfill ? Infinity : timesOutAt(clocks),
    backfill: isBackfill ? row.runGroupId : null,
    lane: row.lane ?? 0,
    admitted: row.admitted,
    deadline: row.deadline,
    onByUpstream: policy.onByUpstream,
    margin: policy.margin === null ? 0 : parseDuration(policy.margin),
  });
  if (row.state === 'paused' || row.state === 'failed') job.cause = { kind: row.state, root: job };
  else if (row.probed) job.cause = { kind: row.probed === 'broken' ? 'probe_failed' : 'data', root: job };
  else if (lacksSignal) job.cause = { kind: 'signal', root: job };
  return job;
}

/** Reads instances a page at a time, and each of their versions once. */
export class UnfinishedReader {
  private readonly policies = new Map<number, Policy>();

  constructor(private readonly db: Queryable) {}

  async read(ids: number[]): Promise<Unfinished[]> {
    const rows = await this.db.query<Row>(INSTANCES, [`{${ids.join()}}`]);
    const unknown = new Set(rows.map(({ versionId }) => versionId).filter((id) => !this.policies.has(id)));
    if (unknown.size > 0) {
      for (const policy of await this.db.query<Policy>(POLICIES, [[...unknown]]))
        this.policies.set(policy.id, policy);
    }
    const external = rows.filter(({ versionId }) => this.policies.get(versionId)?.isExternal);
    const signalled = new Set(
      external.length > 0 ? idsOf(await this.db.query<{ id: number }>(SIGNALLED, [idsOf(external)])) : [],
    );
    const found = rows.flatMap((row) => {
      const policy = this.policies.get(row.versionId);
      // It was deleted between the two reads.
      if (!policy) return [];
      const isWaiter = row.unmet > 0 && row.state !== 'running' && row.state !== 'queued';
      return {
        job: jobOf(row, policy, policy.isExternal && !signalled.has(row.id)),
        runGroupId: row.runGroupId,
        projectId: policy.projectId,
        isWaiter,
      };
    });
    await this.noteFailures(found.flatMap(({ job, isWaiter }) => (isWaiter && job.onByUpstream ? job : [])));
    return found;
  }

  /** One failure is enough for `on: failure`, so after it the upstream's other slots need only end. */
  private async noteFailures(jobs: Job[]): Promise<void> {
    const watchers = jobs.filter(({ onByUpstream }) => Object.values(onByUpstream!).includes('failure'));
    if (watchers.length === 0) return;
    const byId = new Map(watchers.map((job) => [job.id!, job]));
    for (const { id, upstreamId } of await failuresSeen(this.db, [...byId.keys()])) {
      const job = byId.get(id)!;
      job.onByUpstream = { ...job.onByUpstream, [upstreamId]: 'done' };
    }
  }
}
