import type { LaneLimits } from '@daywheel/core/forecast/gates';
import { connectionKey, isBlocked, type Job, type Leg } from '@daywheel/core/forecast/job';
import { blamer } from '@daywheel/core/forecast/path';
import { isAtRisk } from '@daywheel/core/forecast/risk';
import { simulate } from '@daywheel/core/forecast/simulate';
import type { Queryable } from '../../database/connection';
import { readConnectionLoads } from '../../scheduling/dispatch/connection-limits';
import { readPoolLoads } from '../../scheduling/dispatch/pools';
import { readOriginals } from '../../scheduling/dispatch/copies';
import { readProjectLimits } from '../../scheduling/dispatch/project-limits';
import { readReservations } from '../../scheduling/dispatch/reservations';
import type { Durations } from './durations';
import { type Graph, loadGraph } from './graph';
import { paced } from './pace';
import { traceBack } from './past';
import type { Source } from './source';

interface Backfill extends LaneLimits {
  id: number;
  projectId: number;
  isPaused: boolean;
  /** Some of its instances are still to be made. */
  isPartial: boolean;
}

export interface Forecast extends Graph {
  at: number;
  /** The forecast stays valid until this time, unless something changes. */
  holdsUntil: number;
  backfills: Map<number, Backfill>;
  /** For each job that is at risk, or is near enough to keep a warning open. */
  responsible: Map<Job, Leg>;
}

async function readPools(db: Queryable): Promise<Map<string, number>> {
  const loads = await readPoolLoads(db);
  const capacities = loads.names.map(loads.of).map(({ name, capacity, limit }) => {
    return [name, Math.min(capacity, limit ?? Infinity)] as const;
  });
  return new Map(capacities.filter(([, count]) => count > 0));
}

async function readBackfills(db: Queryable, ids: Set<number>): Promise<Map<number, Backfill>> {
  const rows = await db.query<Backfill>(
    `SELECT id, project_id AS "projectId", days_at_once AS "daysAtOnce", max_instances AS "maxInstances",
       status = 'paused' AS "isPaused", EXISTS (SELECT FROM backfill_batch WHERE backfill_id = b.id) AS "isPartial"
     FROM backfill b WHERE id = ANY($1::bigint[])`,
    [[...ids]],
  );
  return new Map(rows.map((row) => [row.id, row]));
}

/** Gives the jobs their durations, and holds back those of a paused backfill. */
async function prepare(db: Queryable, durations: Durations, jobs: Job[]): Promise<Map<number, Backfill>> {
  const taskIds = new Set<number>();
  const backfillIds = new Set<number>();
  await paced(jobs, ({ taskId, usual, backfill }) => {
    if (usual === null) taskIds.add(taskId);
    if (backfill !== null) backfillIds.add(backfill);
  });
  const [usual, backfills] = await Promise.all([durations.of(taskIds), readBackfills(db, backfillIds)]);
  await paced(jobs, (job) => {
    job.usual ??= usual.get(job.taskId) ?? null;
    if (!job.admitted && backfills.get(job.backfill!)?.isPaused) job.cause = { kind: 'paused', root: job };
  });
  return backfills;
}

/** The time from which the job's forecast changes just because time passes. */
function driftsAt(job: Job): number {
  if (isBlocked(job)) return Infinity;
  return job.runningSince === null ? (job.start ?? Infinity) : job.runningSince + (job.usual ?? 0);
}

export async function makeForecast(source: Source, durations: Durations): Promise<Forecast> {
  // The time is taken before the read, so that an instance which ends during it does not look overdue.
  const at = source.clock.now();
  const [graph, pools, reservations, projectLimits, connections, originals] = await Promise.all([
    loadGraph(source),
    readPools(source),
    readReservations(source),
    readProjectLimits(source),
    readConnectionLoads(source, null),
    readOriginals(source),
  ]);
  const connectionLimits = new Map(
    connections.map(({ projectId, name, limit }) => [connectionKey(projectId, name), limit]),
  );
  const backfills = await prepare(source, durations, graph.jobs);
  await paced(
    simulate({
      now: at,
      jobs: graph.jobs,
      pools,
      backfills,
      reservations,
      projectLimits,
      connectionLimits,
      originals,
    }),
  );

  let holdsUntil = Infinity;
  const endangered: Job[] = [];
  await paced(graph.jobs, (job) => {
    holdsUntil = Math.min(holdsUntil, driftsAt(job));
    if (isAtRisk(job, true)) endangered.push(job);
  });
  await traceBack(
    source,
    durations,
    endangered.filter((job) => !isBlocked(job)),
  );
  const blame = blamer();
  const responsible = new Map<Job, Leg>();
  await paced(endangered, (job) => responsible.set(job, blame(job)));
  return { ...graph, at, holdsUntil, backfills, responsible };
}
