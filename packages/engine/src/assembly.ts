import 'reflect-metadata';
import { pino } from 'pino';
import { createDataSource } from './database/data-source';
import { migrate } from './database/migrate';
import { refuseSharedSessions } from './database/pooler';
import { alertsDuty } from './features/alerts/alerts-duty';
import { watchBlockedProjects } from './features/alerts/blocked-projects';
import { watchConditions } from './features/alerts/conditions';
import { alertsReaction } from './features/alerts/reaction';
import { releasedFiles } from './features/archive/released-files';
import { backfillJobs } from './features/backfill/job';
import { backfillReaction } from './features/backfill/reaction';
import { CHANGE_KINDS } from './features/change-kinds';
import { conditionsReaction } from './features/conditions/reaction';
import { requestsDuty } from './features/approvals/follow-up';
import { outdatedRequestsDuty } from './features/approvals/outdated';
import { conditionsDuty } from './features/conditions/rejudge';
import { staleTableJobs } from './features/publishing/tables/stale';
import { stepsReaction } from './features/steps/reaction';
import { waitsReaction } from './features/waits/reaction';
import type { Reaction } from './lifecycle/reactions';
import { changeSweep, serveChangesOf } from './runtime/changes/service';
import type { ThreadSettings } from './runtime/changes/threads';
import type { Duty } from './runtime/duty';
import { Engine, type EngineOptions } from './runtime/engine';
import { CHECK_LEASES_EVERY_MS, reapLostWorkers } from './scheduling/dispatch/leases';
import { generation } from './scheduling/generation/generate';
import { noticeRestore } from './scheduling/notice-restore';
import { tally } from './scheduling/scheduler/fold-tally';
import { wideRanges } from './scheduling/scheduler/judge-ranges';
import { runWhileLeader, type Scheduler } from './scheduling/scheduler/scheduler';
import { watchTimers } from './scheduling/scheduler/timers';
import { wakePools } from './scheduling/scheduler/wake-pools';

/** The features that react to a change of state, in the order in which they are called. */
const REACTIONS: Reaction[] = [
  alertsReaction,
  conditionsReaction,
  stepsReaction,
  backfillReaction,
  waitsReaction,
];

const DUTIES: Duty[] = [
  generation,
  wideRanges,
  conditionsDuty,
  tally,
  alertsDuty,
  requestsDuty,
  outdatedRequestsDuty,
  changeSweep,
  { name: 'lost workers', every: CHECK_LEASES_EVERY_MS, run: reapLostWorkers },
  // A quick failover causes no downtime. It is recorded here, so that a later downtime does not make it look like a
  // restore.
  { name: 'failovers', every: 60_000, run: (engine) => noticeRestore(engine) },
  { name: 'queue repair', every: 10_000, run: wakePools },
];

export async function openEngine(options: EngineOptions): Promise<Engine> {
  const log = options.logger ?? pino({ level: 'warn' });
  await refuseSharedSessions(options.databaseUrl);
  const orm = await createDataSource(options.databaseUrl, log).initialize();
  try {
    await migrate(orm);
    const [{ id }] = await orm.query<[{ id: string }]>('SELECT id FROM installation');
    const engine = new Engine(options, log, orm, id, REACTIONS);
    await engine.signals.listen();
    return engine;
  } catch (error) {
    await orm.destroy();
    throw error;
  }
}

/** Has this server plan large requests on threads, and take a share of carrying them out and of feeding backfills. Returns how to stop. */
export function serveChanges(engine: Engine, threads: ThreadSettings): () => Promise<void> {
  const stops = [
    serveChangesOf(engine, CHANGE_KINDS, threads),
    engine.queue.jobs.work(backfillJobs(engine)),
    engine.queue.jobs.work(staleTableJobs(engine)),
  ];
  return async () => {
    await Promise.all(stops.map((stop) => stop()));
  };
}

/** Runs the background duties while this server leads. `moreDuties` are those that need more than an engine. */
export function startScheduler(engine: Engine, moreDuties: Duty[] = []): Scheduler {
  return runWhileLeader(engine, [
    watchTimers(),
    ...DUTIES,
    watchConditions(),
    releasedFiles(),
    watchBlockedProjects(),
    ...moreDuties,
  ]);
}
