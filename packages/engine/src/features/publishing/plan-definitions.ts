import { isDeepStrictEqual } from 'node:util';
import type { PlanTimes } from '@daywheel/core/api/publish-preview';
import type { Calendars } from '@daywheel/core/calendar/working-days';
import { hasAuto } from '@daywheel/core/definition/tables/auto';
import type { EffectiveMode } from '@daywheel/core/definition/task';
import { placeFlags } from '@daywheel/core/environment';
import { idsOf } from '@daywheel/core/ids-of';
import { about, type Message, msg, sentences } from '@daywheel/core/messages/message';
import type { Problem } from '@daywheel/core/refusal';
import { suggestion } from '@daywheel/core/suggestion';
import type { Queryable } from '../../database/connection';
import { loadCalendars } from '../../lifecycle/reads/calendars';
import { requireProject } from '../../lifecycle/reads/projects';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { CHARACTER_COST, EDGE_COST, TASK_COST } from './batch-size';
import {
  type Candidate,
  isChanged,
  loadCandidates,
  loadTasks,
  type Scope,
  type StoredTask,
  taskIdsOf,
} from './candidates';
import type { FilePlan } from './file-plan';
import { findScheduleFollowers } from './followed-schedules';
import { findFollowers, type Followers, type LostOutput } from './followers';
import { type Handover, planHandover, waitsForHandover } from './handover';
import { findPlannedCycle, refuseCycle, refuseStranding } from './links';
import { Overlay } from './overlay';
import type { Retiming } from './plan-instances';
import { planTimes } from './plan-times';
import { problemOf, refuseIfAny } from './problems';
import type { PublishRequest } from './request';
import { refuseReservedPools } from './reserved-pools';
import { refuseServiceSteps } from './service-steps';
import { firstOverdue, isStillToTakeEffect } from './take-effect';
import { type PublishOnto, sharingTimelines } from './shared-timelines';
import { findTableFollowers } from './tables/inferred';
import type { TablePlan } from './tables/table-plan';
import { findTagFollowers, MovedTags, onlyLetsGo } from './tag-followers';
import { resolveUpstreams } from './upstreams';

/** A task that gets a new version, or whose current one takes effect sooner. */
export interface Published {
  candidate: Candidate;
  version: number;
  effective: EffectiveMode;
  missedSlots: PlanTimes;
  retiming: Retiming;
  /** It asked for `immediate`, and waits for a handover. */
  isDeferred: boolean;
  /** It is not in the request, and follows a schedule, an output, a tag or a table that has moved. */
  isFollower?: boolean;
  notes: Message[] | undefined;
}

export interface Definitions {
  published: Published[];
  /** The tasks that go offline. */
  leaving: StoredTask[];
  handover: Handover;
  /** The tasks of the request, changed or not. */
  candidates: Candidate[];
  unchanged: number;
  /** On the old names that the request's own tasks use. */
  nameNotes: Problem[];
}

/** The cost of storing a task's version. */
export const costOf = ({ size, next }: Candidate): number => {
  const edges = Math.max(next.definition.depends_on?.length ?? 0, next.upstreams.length);
  return TASK_COST + size * CHARACTER_COST + (edges * EDGE_COST) / 2;
};

function refuseUnknownCalendars(candidates: Candidate[], calendars: Calendars): void {
  refuseIfAny(
    candidates.flatMap((candidate) => {
      const name = candidate.timing?.schedule.calendar;
      if (name === undefined || calendars.has(name)) return [];
      const advice =
        suggestion(name, calendars.keys()) ??
        msg('import_calendar_hint', { name, place: placeFlags(candidate.project) });
      return problemOf(candidate, sentences(msg('project_lacks_calendar', { name }), advice), [
        'schedule',
        'calendar',
      ]);
    }),
  );
}

/** While schedules are off, no day is under way that a version would have to wait for. */
function modeOf({ next, project }: Candidate, request: PublishRequest): EffectiveMode {
  if (!project.schedulesOn) return 'immediate';
  return request.effective ?? next.definition.effective ?? 'next_day';
}

const versionOf = (task: Candidate): number => (task.number ?? 0) + Number(isChanged(task));

function planTakeover(
  publishOnto: PublishOnto,
  candidate: Candidate,
  effective: EffectiveMode,
  { skipMissed = false }: PublishRequest,
  now: number,
  repairFrom: number | undefined,
): Pick<Published, 'version' | 'missedSlots' | 'retiming'> {
  const { taskId, project, generatedUntil, current, next, timing } = candidate;
  const version = versionOf(candidate);
  const change = { timing, version, mode: effective, now, skipMissed, isOff: !project.schedulesOn };
  const { timeline, changedFrom, missedSlots } = publishOnto(candidate.timeline, change);
  // An earlier publish may still be waiting for midnight, so every segment that is replaced counts.
  const replaced = candidate.timeline.filter((_, at, all) => (all[at + 1]?.from ?? Infinity) > changedFrom);
  const sameSlots = replaced.every(
    (segment) =>
      segment.version !== null && segment.from <= changedFrom && isDeepStrictEqual(segment.timing, timing),
  );
  const retiming = {
    taskId,
    generatedUntil,
    timeline,
    changedFrom,
    slotsChanged: current !== null && !sameSlots,
    timezone: next.timezone,
    generateAt: project.generateAt,
    published: {
      taskId,
      version,
      upstreams: next.upstreams,
      onPrevious: next.definition.depends_on_previous === true,
    },
    repairFrom,
  };
  return { version, missedSlots: planTimes(missedSlots, next.timezone), retiming };
}

const leavingMode = ({ keptUntil }: Handover, { taskId }: StoredTask, now: number): EffectiveMode =>
  (keptUntil.get(taskId) ?? 0) > now ? 'next_day' : 'immediate';

function lostOutputs({ published, leaving, handover }: Definitions, now: number): LostOutput[] {
  const lostBy = ({ taskId, current }: StoredTask, kept: string[], effective: EffectiveMode): LostOutput[] =>
    (current?.definition.outputs ?? [])
      .filter((output) => !kept.includes(output))
      .map((output) => ({ taskId, output, effective }));
  return [
    ...published.flatMap(({ candidate, effective }) =>
      lostBy(candidate, candidate.next.definition.outputs ?? [], effective),
    ),
    ...leaving.flatMap((task) => lostBy(task, [], leavingMode(handover, task, now))),
  ];
}

function movedTags({ published, leaving, handover }: Definitions, now: number): MovedTags {
  const moved = new MovedTags();
  for (const { candidate, effective } of published)
    moved.add(candidate, candidate.next.definition, effective);
  for (const task of leaving) moved.add(task, undefined, leavingMode(handover, task, now));
  return moved;
}

function modesOf({ published, leaving, handover }: Definitions, now: number): Map<number, EffectiveMode> {
  return new Map([
    ...published.map(({ candidate, effective }) => [candidate.taskId, effective] as const),
    ...leaving.map((task) => [task.taskId, leavingMode(handover, task, now)] as const),
  ]);
}

const NONE: string[] = [];

function layOver(overlay: Overlay, project: Scope, candidates: Candidate[], leaving: StoredTask[]): void {
  const projectId = project.id;
  for (const { taskId, name, next, timing, storedAs, renamedFrom } of candidates) {
    const { outputs = NONE, tags = NONE } = next.definition;
    overlay.tasks.set(taskId, {
      taskId,
      projectId,
      path: `${project.name}/${name}`,
      offline: false,
      outputs,
      tags,
      timing,
      storedAs,
      renamedFrom,
    });
  }
  for (const { taskId, name } of leaving) {
    const path = `${project.name}/${name}`;
    overlay.tasks.set(taskId, {
      taskId,
      projectId,
      path,
      offline: true,
      outputs: NONE,
      tags: NONE,
      timing: null,
    });
  }
}

async function loadLeaving(
  db: Queryable,
  project: Scope,
  { prune, goingOffline }: PublishRequest,
  candidates: Candidate[],
): Promise<StoredTask[]> {
  if (goingOffline)
    return loadTasks(db, "t.id = ANY($1::int[]) AND t.state IN ('scheduling', 'paused')", [goingOffline]);
  if (!prune) return [];
  return loadTasks(
    db,
    `t.project_id = $1 AND t.state IN ('scheduling', 'paused')
     AND NOT EXISTS (SELECT FROM unnest($2::int[]) AS given (id) WHERE given.id = t.id)`,
    [project.id, taskIdsOf(candidates)],
  );
}

async function planProject(
  snapshot: Snapshot,
  overlay: Overlay,
  project: Scope,
  request: PublishRequest,
  files?: FilePlan,
): Promise<Definitions> {
  const { now } = snapshot;
  snapshot.weigh(request.tasks.length);
  const calendars = await loadCalendars(snapshot, project.modelId ?? project.id);
  const candidates = await loadCandidates(
    snapshot,
    overlay,
    project,
    request.tasks,
    calendars,
    request.gitRevision,
  );
  snapshot.weigh(candidates.reduce((sum, task) => sum + costOf(task), 0));
  await files?.choose(candidates);
  refuseUnknownCalendars(candidates, calendars);
  await refuseReservedPools(snapshot, project.id, candidates);
  await refuseServiceSteps(snapshot, project.id, candidates, request.files);

  const leaving = await loadLeaving(snapshot, project, request, candidates);
  layOver(overlay, project, candidates, leaving);
  const { notes, nameNotes } = await resolveUpstreams(snapshot, now, overlay, project, candidates, request);
  // It compares schedules, so those that follow their upstreams must have theirs.
  const handedOver = project.schedulesOn ? leaving : [];
  const handover = await planHandover(snapshot, now, project.id, handedOver, candidates, (task) =>
    modeOf(task, request),
  );

  const changed = candidates.filter(isChanged);
  for (const { taskId, next } of changed) overlay.links.set(taskId, taskIdsOf(next.upstreams));
  const stopping = new Set(
    taskIdsOf(leaving.filter((task) => leavingMode(handover, task, now) === 'immediate')),
  );
  const isAsking = (task: Candidate): boolean =>
    modeOf(task, request) === 'immediate' || (!request.effective && onlyLetsGo(task, stopping, now));
  const immediate = candidates.filter((task) => isAsking(task) && !waitsForHandover(handover, task));
  const overdue = request.repairs
    ? await firstOverdue(
        snapshot,
        immediate.map((task) => ({ taskId: task.taskId, version: versionOf(task) })),
        now,
      )
    : new Map<number, number>();
  // An unchanged task may ask for `immediate` while an older version is still to run. It gets no new version.
  const hastened = immediate.filter(
    (task) => !isChanged(task) && (isStillToTakeEffect(task, now) || overdue.has(task.taskId)),
  );

  const publishOnto = sharingTimelines();
  const published = [...changed, ...hastened].map((candidate): Published => {
    const isDeferred = isAsking(candidate) && waitsForHandover(handover, candidate);
    const effective = isAsking(candidate) && !isDeferred ? 'immediate' : 'next_day';
    const repairFrom =
      request.repairs && effective === 'immediate' ? (overdue.get(candidate.taskId) ?? now) : undefined;
    const { version, missedSlots, retiming } = planTakeover(
      publishOnto,
      candidate,
      effective,
      request,
      now,
      repairFrom,
    );
    return {
      candidate,
      version,
      effective,
      missedSlots,
      retiming,
      isDeferred,
      notes: notes.get(candidate.taskId),
    };
  });
  return {
    published,
    leaving,
    handover,
    candidates,
    unchanged: candidates.length - published.length,
    nameNotes,
  };
}

/** The project's own tasks, and those that follow them. */
async function planWithFollowers(
  snapshot: Snapshot,
  overlay: Overlay,
  project: Scope,
  request: PublishRequest,
  files: FilePlan,
): Promise<Definitions> {
  const { actor } = request;
  const own = await planProject(snapshot, overlay, project, request, files);
  const published = [...own.published];
  const ofOutputs = await findFollowers(snapshot, overlay, lostOutputs(own, snapshot.now), actor);
  const moving = new Set(ofOutputs.flatMap(({ tasks }) => idsOf(tasks)));
  const follow = async (groups: Followers[], byTables = false): Promise<void> => {
    for (const followers of groups) {
      const tasks = followers.tasks
        .filter(({ id }) => !overlay.tasks.has(id))
        .map((task) => ({
          ...task,
          isBystander: byTables || (followers.project !== project.name && !moving.has(task.id)),
        }));
      if (tasks.length === 0) continue;
      for (const { id, isBystander } of tasks) if (isBystander) overlay.bystanders.push(id);
      const theirs = await requireProject(snapshot, followers.project, project.environment);
      const followed = await planProject(snapshot, overlay, theirs, { ...followers, tasks, actor });
      for (const task of followed.published) published.push({ ...task, isFollower: true });
    }
  };
  // What depends on a schedule, an output, a tag or a table is published again, so that it waits for the tasks that have it now.
  await follow(await findScheduleFollowers(snapshot, overlay, published));
  await follow(ofOutputs);
  await follow(await findTagFollowers(snapshot, overlay, project, movedTags(own, snapshot.now)));
  await follow(
    await findTableFollowers(snapshot, overlay, () => modesOf({ ...own, published }, snapshot.now)),
    true,
  );
  // Those may have come to follow another schedule.
  await follow(await findScheduleFollowers(snapshot, overlay, published.slice(own.published.length)));
  return { ...own, published };
}

/** A chain of tasks that take their schedules from each other needs the most. */
const MOST_ROUNDS = 8;

const followsSchedule = ({ next }: Candidate): boolean => next.definition.schedule === 'upstream';

/**
 * Decides which tasks get which versions and timelines, or refuses.
 * The first round has only the dependencies that are written by hand. If `auto` adds any, the next has those too.
 */
export async function planDefinitions(
  snapshot: Snapshot,
  project: Scope,
  request: PublishRequest,
  files: FilePlan,
  tables: TablePlan,
): Promise<Definitions & { overlay: Overlay }> {
  for (let round = 1, isInferred = false; ; round++) {
    const overlay = new Overlay(tables.inferred);
    const definitions = await planWithFollowers(snapshot, overlay, project, request, files);
    const candidates = definitions.published.map(({ candidate }) => candidate);
    // New upstreams may give a task another schedule, which its readers may not match.
    if (round < MOST_ROUNDS && (!isInferred || candidates.some(followsSchedule))) {
      isInferred = true;
      if (await tables.infer(definitions)) continue;
    }
    const cycle = await findPlannedCycle(snapshot, overlay);
    // Another project's inferred dependency gives way to one that is written by hand.
    if (cycle && (await tables.include(cycle))) {
      [round, isInferred] = [0, false];
      continue;
    }
    if (cycle) await refuseCycle(snapshot, overlay, project.name, cycle, candidates);
    refuseIfAny(
      definitions.candidates
        .filter((task) => followsSchedule(task) && hasAuto(task.next.definition) && !task.next.followed)
        .map((task) => problemOf(task, about(task.name, msg('auto_follows_nothing')), ['schedule'])),
    );
    const unscheduled = candidates.filter(
      ({ current, next }) => current?.definition.schedule && !next.definition.schedule,
    );
    await refuseStranding(snapshot, overlay, project.name, {
      leaving: taskIdsOf(definitions.leaving),
      unscheduled: taskIdsOf(unscheduled),
      bystanders: overlay.bystanders,
    });
    return { ...definitions, overlay };
  }
}
