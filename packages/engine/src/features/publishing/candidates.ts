import type { GitRevision } from '@daywheel/core/api/git-revision';
import type { Calendars } from '@daywheel/core/calendar/working-days';
import { type NamedTask, type TaskDefinition } from '@daywheel/core/definition/task';
import type { TaskState } from '@daywheel/core/lifecycle/states';
import { NOT_YET_FOLLOWED } from '@daywheel/core/schedule/follow';
import { ownSchedule, type ScheduleSpec, type Timing, timingOf } from '@daywheel/core/schedule/schedule';
import type { Timeline } from '@daywheel/core/schedule/timeline';
import { chunk } from 'es-toolkit/array/chunk';
import { memoize } from 'es-toolkit/function/memoize';
import type { Queryable } from '../../database/connection';
import type { Project } from '../../database/entities/project';
import type { Upstream } from '../../database/entities/version';
import type { Overlay } from './overlay';
import { NO_TIMELINE } from './shared-timelines';
import type { Reading } from './tables/own-tables';
import { NEW_PROJECT } from './turn';

const TASKS_PER_READ = 1000;

export interface Scope extends Pick<
  Project,
  'id' | 'name' | 'archivedAt' | 'environment' | 'timezone' | 'generateAt' | 'schedulesOn'
> {
  /** Of one that is still to be created: the same project in another environment, whose calendars it gets. */
  modelId?: number;
}

export interface TaskToPublish extends NamedTask {
  /** Its own files, in place of the push's or of those that it has now. */
  bundleHash?: string | null;
  /** With its own files: the whole folder that they were pushed with. */
  folderHash?: string | null;
  /** That of the push that its code comes from. */
  gitRevision?: GitRevision | null;
  /** It only follows tables, or a schedule of another project. It keeps the upstreams that it names, and is never refused. */
  isBystander?: boolean;
  /** The name that it has now, if that changes. Null if it is new, and takes the name of one that is renamed. */
  storedAs?: string | null;
  /** For an earlier version: the ids of the tasks that its `depends_on` stood for. */
  meantUpstreams?: number[];
}

/** The part of a version that decides whether publishing changes anything. */
export interface Content {
  definition: TaskDefinition;
  timezone: string;
  source: string | null;
  bundleHash: string | null;
  /** It alone is no change. */
  revision: GitRevision | null;
  upstreams: Upstream[];
  /** What `schedule: upstream` stands for. */
  followed?: ScheduleSpec | null;
  /** Its tables, which follow from the rest and from the project's connections. Only a new version has them here. */
  reading?: Reading;
}

export interface StoredTask {
  taskId: number;
  name: string;
  state: TaskState;
  timeline: Timeline;
  generatedUntil: number | null;
  number: number | null;
  current: Content | null;
}

/** A task of the request, beside what is stored of it. */
export interface Candidate
  extends StoredTask, Pick<TaskToPublish, 'isBystander' | 'storedAs' | 'renamedFrom' | 'meantUpstreams'> {
  project: Scope;
  next: Content;
  /** The length of its definition and calendar as text. */
  size: number;
  timing: Timing | null;
  line?: number;
  /** A file that it can read changes. */
  hasOtherFiles?: boolean;
}

interface TaskRow extends Omit<StoredTask, 'timeline'> {
  timeline: string;
}

/** Tasks that were pushed together are alike in much, which is then held once. */
export async function loadTasks(db: Queryable, condition: string, params: unknown[]): Promise<StoredTask[]> {
  const rows = await db.query<TaskRow>(
    `SELECT t.id AS "taskId", t.name, t.state, t.timeline::text, t.generated_until AS "generatedUntil", v.number,
       CASE WHEN v.id IS NOT NULL THEN json_build_object('definition', v.definition, 'timezone', v.timezone,
         'source', v.source, 'bundleHash', v.bundle_hash, 'revision', v.revision,
         'upstreams', v.upstreams, 'followed', v.followed_schedule) END AS current
     FROM task t LEFT JOIN version v ON v.id = t.version_id WHERE ${condition} ORDER BY t.id`,
    params,
  );
  const sharedTimeline = memoize((text: string) => JSON.parse(text) as Timeline);
  const shared = memoize((text: string) => text);
  return rows.map(({ taskId, name, state, timeline, generatedUntil, number, current }) => {
    if (current) {
      current.timezone = shared(current.timezone);
      current.source &&= shared(current.source);
      current.bundleHash &&= shared(current.bundleHash);
    }
    return {
      taskId,
      name,
      state: shared(state) as TaskState,
      timeline: sharedTimeline(timeline),
      generatedUntil,
      number,
      current,
    };
  });
}

/** Several times faster than `isDeepStrictEqual`, which counts in a large push. */
export function isSameJson(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return false;
  const keys = Object.keys(one) as (keyof object)[];
  return (
    Array.isArray(one) === Array.isArray(other) &&
    keys.length === Object.keys(other).length &&
    keys.every((key) => Object.hasOwn(other, key) && isSameJson(one[key], other[key]))
  );
}

const UNSTORED = { state: 'draft', generatedUntil: null, number: null, current: null } as const;

/** Each task keeps its files, unless it brings its own. Those of a push, and upstreams, come later. */
export async function loadCandidates(
  db: Queryable,
  overlay: Overlay,
  project: Scope,
  tasks: TaskToPublish[],
  calendars: Calendars,
  pushed?: GitRevision | null,
): Promise<Candidate[]> {
  const calendarSizes = new Map([...calendars].map(([name, days]) => [name, JSON.stringify(days).length]));
  const candidates: Candidate[] = [];
  // Tasks with the same schedule share one timing, and so all that is worked out from it.
  const sharedTiming = memoize(
    (definition: TaskDefinition) => timingOf(definition, project.timezone, calendars),
    {
      getCacheKey: ({ schedule, timezone }) => JSON.stringify([schedule, timezone]),
    },
  );
  const groups = chunk(tasks, TASKS_PER_READ);
  const load = (some: TaskToPublish[] | undefined): Promise<StoredTask[]> | StoredTask[] =>
    some && project.id !== NEW_PROJECT
      ? loadTasks(db, 't.project_id = $1 AND t.name = ANY($2::text[])', [
          project.id,
          some.map(({ name, storedAs }) => storedAs ?? name),
        ])
      : [];
  let loading = load(groups[0]);
  for (const [at, some] of groups.entries()) {
    const stored = await loading;
    // The database reads the next group while this one is compared.
    loading = load(groups[at + 1]);
    // If this group is refused, nobody awaits the next.
    Promise.resolve(loading).catch(() => {});
    const byName = new Map(stored.map((task) => [task.name, task]));
    for (const given of some) {
      const {
        name,
        source,
        line,
        isBystander,
        storedAs,
        renamedFrom,
        meantUpstreams,
        bundleHash: own,
      } = given;
      const task = storedAs === null ? undefined : byName.get(storedAs ?? name);
      const { state, generatedUntil, number, current } = task ?? UNSTORED;
      const text = JSON.stringify(given.definition);
      const asStored = JSON.parse(text) as TaskDefinition;
      const definition = current && isSameJson(current.definition, asStored) ? current.definition : asStored;
      // A large push holds each definition once, and `isChanged` need not compare them again.
      given.definition = definition;
      const inherited = current?.definition === definition ? current.revision : null;
      const next: Content = {
        definition,
        timezone: definition.timezone ?? project.timezone,
        source: source ?? current?.source ?? null,
        bundleHash: own === undefined ? (current?.bundleHash ?? null) : own,
        revision: [given.gitRevision, pushed, inherited].find((each) => each !== undefined) ?? null,
        upstreams: [],
      };
      candidates.push({
        taskId: task?.taskId ?? overlay.nextTaskId(),
        name,
        state,
        timeline: task?.timeline ?? NO_TIMELINE,
        generatedUntil,
        number,
        current,
        project,
        next,
        size: text.length + (calendarSizes.get(ownSchedule(definition.schedule)?.calendar ?? '') ?? 0),
        timing: definition.schedule === 'upstream' ? NOT_YET_FOLLOWED : sharedTiming(definition),
        line,
        isBystander,
        storedAs,
        renamedFrom,
        meantUpstreams,
      });
    }
  }
  return candidates;
}

export function isChanged({ state, storedAs, current, next }: Candidate): boolean {
  return (
    state === 'offline' ||
    Boolean(storedAs) ||
    current?.definition !== next.definition ||
    current.timezone !== next.timezone ||
    current.source !== next.source ||
    current.bundleHash !== next.bundleHash ||
    !isSameJson(current.followed ?? null, next.followed ?? null) ||
    !isSameJson(current.upstreams, next.upstreams)
  );
}

export const taskIdsOf = (tasks: { taskId: number }[]): number[] => tasks.map(({ taskId }) => taskId);
