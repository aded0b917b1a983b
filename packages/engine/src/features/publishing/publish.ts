import { isDeepStrictEqual } from 'node:util';
import type { Actor } from '@daywheel/core/actor';
import type { Confirmable } from '@daywheel/core/api/confirmation';
import type { PublishPreview, TaskChange } from '@daywheel/core/api/publish-preview';
import type { Calendars } from '@daywheel/core/calendar/working-days';
import type { EffectiveMode } from '@daywheel/core/definition/task';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { msg, sentences } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { publishOnto } from '@daywheel/core/schedule/takeover';
import { suggestion } from '@daywheel/core/suggestion';
import type { Project } from '../../database/entities/project';
import { loadCalendars } from '../../lifecycle/reads/calendars';
import type { Tx } from '../../lifecycle/tx';
import { Confirmation } from '../../runtime/confirmation';
import type { Engine } from '../../runtime/engine';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import { changedPaths, storeBundle } from './bundles';
import {
  type Candidate,
  isChanged,
  loadCandidates,
  loadTasks,
  type StoredTask,
  type TaskToPublish,
} from './candidates';
import { effectsOfPublish } from './effects';
import { findFollowers, type LostOutput } from './followers';
import { planHandover, waitsForHandover } from './handover';
import { refuseStranding, relink } from './links';
import { goOffline } from './offline';
import { describePruned, describePublished, type Published } from './report';
import { refuseReservedPools } from './reserved-pools';
import { retime } from './retime';
import { isStillToTakeEffect, overdueOnOldCode, repairOverdue } from './take-effect';
import { problemOf, refuseIfAny, resolveUpstreams } from './upstreams';
import { insertVersions, recordTasks } from './versions';

export interface PublishRequest extends Confirmable {
  /** The project's name. */
  project: string;
  tasks: TaskToPublish[];
  /** The files that the tasks run with. Without it, each keeps its own. */
  files?: ProjectFiles;
  /** Takes the project's other tasks offline. */
  prune?: boolean;
  /** Leaves out the slots since an expired end date. */
  skipMissed?: boolean;
  /** Overrides each task's own. */
  effective?: EffectiveMode;
  /** For a roll-back: `immediate` also reaches the instances that are overdue and have not started. */
  repairs?: boolean;
  actor: Actor;
  comment?: string;
}

type Scope = Pick<Project, 'id' | 'name' | 'timezone' | 'generateAt'>;

const DEFERRED = msg('takes_effect_tomorrow');

const taskIdsOf = (tasks: { taskId: number }[]): number[] => tasks.map(({ taskId }) => taskId);

async function loadProject(tx: Tx, name: string): Promise<Scope> {
  const [project] = await tx.query<Scope>(
    'SELECT id, name, timezone, generate_at AS "generateAt" FROM project WHERE name = $1',
    [name],
  );
  if (!project) throw new Refusal('not_found', msg('project_not_found', { name }));
  return project;
}

function refuseUnknownCalendars(candidates: Candidate[], calendars: Calendars): void {
  refuseIfAny(
    candidates.flatMap((candidate) => {
      const name = candidate.timing?.schedule.calendar;
      if (name === undefined || calendars.has(name)) return [];
      const advice = suggestion(name, calendars.keys()) ?? msg('import_calendar_hint');
      return problemOf(candidate, sentences(msg('project_lacks_calendar', { name }), advice), [
        'schedule',
        'calendar',
      ]);
    }),
  );
}

function modeOf({ next }: Candidate, request: PublishRequest): EffectiveMode {
  return request.effective ?? next.definition.effective ?? 'next_day';
}

/** The unchanged tasks that ask for `immediate`, while an older version is still to run. They get no new version. */
async function findHastened(tx: Tx, candidates: Candidate[], request: PublishRequest): Promise<Candidate[]> {
  const asking = candidates.filter((task) => !isChanged(task) && modeOf(task, request) === 'immediate');
  const overdue = request.repairs ? await overdueOnOldCode(tx, taskIdsOf(asking)) : [];
  return asking.filter(
    (task) => isStillToTakeEffect(task, tx.now) || overdue.some(({ taskId }) => taskId === task.taskId),
  );
}

function plan(
  candidate: Candidate,
  effective: EffectiveMode,
  project: Scope,
  request: PublishRequest,
  now: number,
): Omit<Published, 'notes'> {
  const { taskId, state, generatedUntil, current, next, timing } = candidate;
  const version = (candidate.number ?? 0) + Number(isChanged(candidate));
  const change = { timing, version, mode: effective, now, skipMissed: request.skipMissed ?? false };
  const { timeline, changedFrom, missedSlots } = publishOnto(candidate.timeline, change);
  // An earlier publish may still be waiting for midnight, so every segment that is replaced counts.
  const replaced = candidate.timeline.filter((_, at, all) => (all[at + 1]?.from ?? Infinity) > changedFrom);
  const sameSlots = replaced.every(
    (segment) =>
      segment.version !== null && segment.from <= changedFrom && isDeepStrictEqual(segment.timing, timing),
  );
  const retiming = {
    taskId,
    paused: state === 'paused',
    generatedUntil,
    timeline,
    changedFrom,
    slotsChanged: current !== null && !sameSlots,
    timezone: next.timezone,
    generateAt: project.generateAt,
  };
  return { candidate, version, effective, missedSlots, retiming };
}

async function storeVersions(tx: Tx, published: Published[], cause: Cause, author: string): Promise<void> {
  const versions = published.map(({ candidate: { taskId, next }, version }) => ({
    ...next,
    taskId,
    number: version,
  }));
  const ids = await insertVersions(tx, versions, author);
  // The revision goes up, so that an open editor notices the change. A draft that differs from the new version is kept.
  await tx.query(
    `UPDATE task t SET version_id = v.id, draft = nullif(t.draft, v.definition), draft_revision = t.draft_revision + 1,
       owner = v.definition->>'owner', tags = ARRAY(SELECT jsonb_array_elements_text(v.definition->'tags')),
       state = CASE WHEN t.state = 'paused' THEN 'paused' ELSE 'scheduling' END
     FROM version v WHERE v.id = ANY($1::int[]) AND t.id = v.task_id`,
    [[...ids.values()]],
  );
  await recordTasks(tx, [...ids.keys()], cause);
}

function lostOutputs(
  published: Published[],
  pruned: StoredTask[],
  runsOn: (taskId: number) => boolean,
): LostOutput[] {
  const lostBy = ({ taskId, current }: StoredTask, kept: string[], effective: EffectiveMode): LostOutput[] =>
    (current?.definition.outputs ?? [])
      .filter((output) => !kept.includes(output))
      .map((output) => ({ taskId, output, effective }));
  return [
    ...published.flatMap(({ candidate, effective }) =>
      lostBy(candidate, candidate.next.definition.outputs ?? [], effective),
    ),
    ...pruned.flatMap((task) => lostBy(task, [], runsOn(task.taskId) ? 'next_day' : 'immediate')),
  ];
}

/** Publishes again what depends on these outputs, so that it waits for the tasks that have them now. */
async function followOutputs(
  tx: Tx,
  { project, actor, comment }: PublishRequest,
  lost: LostOutput[],
  candidates: Candidate[],
): Promise<Untranslated<TaskChange>[]> {
  const followed: Untranslated<TaskChange>[] = [];
  const publishedIds = taskIdsOf(candidates);
  for (const followers of await findFollowers(tx, lost, publishedIds, actor)) {
    const prefix = followers.project === project ? '' : `${followers.project}/`;
    for (const change of (await publishIn(tx, { ...followers, actor, comment })).changes) {
      const notes = [msg('follows_moved_output'), ...change.notes];
      followed.push({ ...change, task: prefix + change.task, notes });
    }
  }
  return followed;
}

/** `publish`, for a caller that has more to do in the same transaction. */
export async function publishIn(tx: Tx, request: PublishRequest): Promise<Untranslated<PublishPreview>> {
  const { actor, files, comment } = request;
  const cause: Cause = { cause: 'publish', actor: actor.name, comment };
  const project = await loadProject(tx, request.project);
  const bundleHash = files && (await storeBundle(tx, files));
  const calendars = await loadCalendars(tx, project.id);
  const candidates = await loadCandidates(tx, project, request.tasks, bundleHash, calendars);
  refuseUnknownCalendars(candidates, calendars);
  await refuseReservedPools(tx, project.id, candidates);

  const others = "t.project_id = $1 AND t.id <> ALL($2::int[]) AND t.state IN ('scheduling', 'paused')";
  const pruned = request.prune ? await loadTasks(tx, others, [project.id, taskIdsOf(candidates)]) : [];
  const handover = await planHandover(tx, project.id, pruned, candidates, (task) => modeOf(task, request));
  const { keptUntil } = handover;
  const skipped = await goOffline(tx, taskIdsOf(pruned), { ...cause, cause: 'task_offline' }, keptUntil);

  const notes = await resolveUpstreams(tx, project, candidates, actor);
  const changed = candidates.filter(isChanged);
  await relink(tx, project.id, changed);
  const hastened = await findHastened(
    tx,
    candidates.filter((task) => !waitsForHandover(handover, task)),
    request,
  );
  const published = await tx.map([...changed, ...hastened], (task) => {
    const isDeferred = waitsForHandover(handover, task) && modeOf(task, request) === 'immediate';
    return {
      ...plan(task, isDeferred ? 'next_day' : modeOf(task, request), project, request, tx.now),
      notes: [...(isDeferred ? [DEFERRED] : []), ...(notes.get(task.taskId) ?? [])],
    };
  });
  await storeVersions(tx, published.slice(0, changed.length), cause, actor.name);
  if (hastened.length > 0) await recordTasks(tx, taskIdsOf(hastened), cause);
  const retimed = await retime(
    tx,
    published.map(({ retiming }) => retiming),
    cause,
  );
  const immediate = published
    .filter(({ effective }) => effective === 'immediate')
    .map(({ candidate }) => candidate);
  const repaired = request.repairs ? await repairOverdue(tx, taskIdsOf(immediate), cause) : [];

  const lost = lostOutputs(published, pruned, (taskId) => (keptUntil.get(taskId) ?? 0) > tx.now);
  const followed = await followOutputs(tx, request, lost, candidates);
  const unscheduled = changed.filter(
    ({ current, next }) => current?.definition.schedule && !next.definition.schedule,
  );
  await refuseStranding(tx, project.id, taskIdsOf([...pruned, ...unscheduled]));

  const refiled = changed.find(({ current, next }) => current && current.bundleHash !== next.bundleHash);
  const preview = {
    applied: !request.dryRun,
    changes: [
      ...(await describePublished(tx, project.id, published, retimed, repaired)),
      ...followed,
      ...(await describePruned(tx, project.id, pruned, skipped)),
    ],
    unchanged: candidates.length - published.length,
    changedFiles: refiled ? await changedPaths(tx, refiled.current!.bundleHash, refiled.next.bundleHash) : [],
  };
  return { ...preview, ...new Confirmation(request, tx.now).check(() => effectsOfPublish(preview)) };
}

/** Publishes all of the tasks, or none. */
export function publish(engine: Engine, request: PublishRequest): Promise<Untranslated<PublishPreview>> {
  const work = (tx: Tx): Promise<Untranslated<PublishPreview>> => publishIn(tx, request);
  return engine.transactOrPreview(request, work);
}
