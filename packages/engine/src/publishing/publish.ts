import { isDeepStrictEqual } from 'node:util';
import type { Actor } from '@daywheel/core/actor';
import type { Confirmable } from '@daywheel/core/api/confirmation';
import type { PublishPreview, TaskChange } from '@daywheel/core/api/publish-preview';
import type { Calendars } from '@daywheel/core/calendar/working-days';
import type { EffectiveMode } from '@daywheel/core/definition/task';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { Refusal } from '@daywheel/core/refusal';
import { publishOnto } from '@daywheel/core/schedule/takeover';
import { didYouMean } from '@daywheel/core/suggestion';
import { loadCalendars } from '../calendars/store';
import { Confirmation } from '../confirmation';
import type { Project } from '../database/entities/project';
import type { Tx } from '../database/transaction';
import type { Engine } from '../engine';
import { changedPaths, type ProjectFiles, storeBundle } from './bundles';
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
import { refuseStranding, relink } from './links';
import { goOffline } from './offline';
import { describePruned, describePublished, type Published } from './report';
import { retime } from './retime';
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
  actor: Actor;
  comment?: string;
}

type Scope = Pick<Project, 'id' | 'name' | 'timezone' | 'generateAt'>;

async function loadProject(tx: Tx, name: string): Promise<Scope> {
  const [project] = await tx.query<Scope>(
    'SELECT id, name, timezone, generate_at AS "generateAt" FROM project WHERE name = $1',
    [name],
  );
  if (!project) throw new Refusal('not_found', `There is no project "${name}".`);
  return project;
}

function refuseUnknownCalendars(candidates: Candidate[], calendars: Calendars): void {
  refuseIfAny(
    candidates.flatMap((candidate) => {
      const name = candidate.timing?.schedule.calendar;
      if (name === undefined || calendars.has(name)) return [];
      const advice =
        didYouMean(name, calendars.keys()) || ' Create it first, with "daywheel calendar import".';
      return problemOf(candidate, `The project has no calendar "${name}".${advice}`, [
        'schedule',
        'calendar',
      ]);
    }),
  );
}

function plan(
  candidate: Candidate,
  project: Scope,
  request: PublishRequest,
  now: number,
): Omit<Published, 'notes'> {
  const { taskId, state, generatedUntil, current, next, timing } = candidate;
  const version = (candidate.number ?? 0) + 1;
  const effective = request.effective ?? next.definition.effective ?? 'next_day';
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
  // Whoever has the task open in an editor is told of the change by its revision. A different draft is kept.
  await tx.query(
    `UPDATE task t SET version_id = v.id, draft = nullif(t.draft, v.definition), draft_revision = t.draft_revision + 1,
       owner = v.definition->>'owner', tags = ARRAY(SELECT jsonb_array_elements_text(v.definition->'tags')),
       state = CASE WHEN t.state = 'paused' THEN 'paused' ELSE 'scheduling' END
     FROM version v WHERE v.id = ANY($1::int[]) AND t.id = v.task_id`,
    [[...ids.values()]],
  );
  await recordTasks(tx, [...ids.keys()], cause);
}

function lostOutputs(published: Published[], pruned: StoredTask[]): LostOutput[] {
  const lostBy = ({ taskId, current }: StoredTask, kept: string[], effective: EffectiveMode): LostOutput[] =>
    (current?.definition.outputs ?? [])
      .filter((output) => !kept.includes(output))
      .map((output) => ({ taskId, output, effective }));
  return [
    ...published.flatMap(({ candidate, effective }) =>
      lostBy(candidate, candidate.next.definition.outputs ?? [], effective),
    ),
    ...pruned.flatMap((task) => lostBy(task, [], 'immediate')),
  ];
}

/** Publishes again what depends on these outputs, so that it waits for the tasks that have them now. */
async function followOutputs(
  tx: Tx,
  { project, actor, comment }: PublishRequest,
  lost: LostOutput[],
  candidates: Candidate[],
): Promise<TaskChange[]> {
  const followed: TaskChange[] = [];
  const publishedIds = candidates.map(({ taskId }) => taskId);
  for (const followers of await findFollowers(tx, lost, publishedIds, actor)) {
    const prefix = followers.project === project ? '' : `${followers.project}/`;
    for (const change of (await publishIn(tx, { ...followers, actor, comment })).changes) {
      const notes = ['It follows an output that has moved to another task.', ...change.notes];
      followed.push({ ...change, task: prefix + change.task, notes });
    }
  }
  return followed;
}

/** `publish`, for a caller that has more to do in the same transaction. */
export async function publishIn(tx: Tx, request: PublishRequest): Promise<PublishPreview> {
  const { actor, files, comment } = request;
  const cause: Cause = { cause: 'publish', actor: actor.name, comment };
  const project = await loadProject(tx, request.project);
  const bundleHash = files && (await storeBundle(tx, files));
  const calendars = await loadCalendars(tx, project.id);
  const candidates = await loadCandidates(tx, project, request.tasks, bundleHash, calendars);
  refuseUnknownCalendars(candidates, calendars);

  const others = "t.project_id = $1 AND t.id <> ALL($2::int[]) AND t.state IN ('scheduling', 'paused')";
  const pruned = request.prune
    ? await loadTasks(tx, others, [project.id, candidates.map(({ taskId }) => taskId)])
    : [];
  const skipped = await goOffline(
    tx,
    pruned.map(({ taskId }) => taskId),
    { ...cause, cause: 'task_offline' },
  );

  const notes = await resolveUpstreams(tx, project, candidates, actor);
  const changed = candidates.filter(isChanged);
  await relink(tx, project.id, changed);
  const published = await tx.map(changed, (task) => ({
    ...plan(task, project, request, tx.now),
    notes: notes.get(task.taskId) ?? [],
  }));
  await storeVersions(tx, published, cause, actor.name);
  const retimed = await retime(
    tx,
    published.map(({ retiming }) => retiming),
    cause,
  );

  const followed = await followOutputs(tx, request, lostOutputs(published, pruned), candidates);
  const unscheduled = changed.filter(
    ({ current, next }) => current?.definition.schedule && !next.definition.schedule,
  );
  await refuseStranding(
    tx,
    project.id,
    [...pruned, ...unscheduled].map(({ taskId }) => taskId),
  );

  const refiled = changed.find(({ current, next }) => current && current.bundleHash !== next.bundleHash);
  const preview = {
    applied: !request.dryRun,
    changes: [
      ...(await describePublished(tx, project.id, published, retimed)),
      ...followed,
      ...(await describePruned(tx, project.id, pruned, skipped)),
    ],
    unchanged: candidates.length - changed.length,
    changedFiles: refiled ? await changedPaths(tx, refiled.current!.bundleHash, refiled.next.bundleHash) : [],
  };
  return { ...preview, ...new Confirmation(request, tx.now).check(() => effectsOfPublish(preview)) };
}

/** Publishes all of the tasks, or none. */
export function publish(engine: Engine, request: PublishRequest): Promise<PublishPreview> {
  const work = (tx: Tx): Promise<PublishPreview> => publishIn(tx, request);
  return request.dryRun ? engine.rehearse(work) : engine.transact(work);
}
