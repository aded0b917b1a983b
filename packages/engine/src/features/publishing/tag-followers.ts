import type { EffectiveMode, NamedTask, TaskDefinition } from '@daywheel/core/definition/task';
import { groupBy } from '@daywheel/core/group-by';
import type { Snapshot } from '../../runtime/changes/snapshot';
import type { Candidate, Scope, StoredTask } from './candidates';
import type { Followers } from './followers';
import type { Overlay } from './overlay';

/** The tags that a task gains or loses, each with when the last such change takes effect. */
export class MovedTags {
  readonly modes = new Map<string, EffectiveMode>();

  /** Without `next`, the task goes offline. */
  add({ state, current }: StoredTask, next: TaskDefinition | undefined, effective: EffectiveMode): void {
    if (!current?.definition.tags && !next?.tags) return;
    const before = tagsHeldBy(state === 'offline' ? undefined : current?.definition);
    const after = tagsHeldBy(next);
    for (const tag of [...before, ...after]) {
      if (before.includes(tag) !== after.includes(tag) && this.modes.get(tag) !== 'next_day')
        this.modes.set(tag, effective);
    }
  }
}

const tagsHeldBy = (definition?: TaskDefinition): string[] => (definition?.schedule && definition.tags) ?? [];

/** A version that waits for midnight must not be brought forward by what another task does. */
export const isWaiting = (lastTakeover: number | null | undefined, now: number): boolean =>
  (lastTakeover ?? now) > now;

/** The project's online tasks that depend on one of these tags, and are not in the plan yet. */
export async function findTagFollowers(
  snapshot: Snapshot,
  overlay: Overlay,
  project: Scope,
  { modes }: MovedTags,
): Promise<Followers[]> {
  if (modes.size === 0) return [];
  const found = await snapshot.query<NamedTask & { id: number; lastTakeover: number | null }>(
    `SELECT t.id, t.name, v.definition, (t.timeline->-1->>'from')::bigint AS "lastTakeover"
     FROM (SELECT id, task_id, definition FROM version WHERE definition @? '$.depends_on[*].tag' OFFSET 0) v
       JOIN task t ON t.id = v.task_id AND t.version_id = v.id
     WHERE t.project_id = $1 AND t.state <> 'offline' AND EXISTS (
       SELECT FROM jsonb_array_elements(v.definition->'depends_on') rule WHERE rule->>'tag' = ANY($2::text[]))
     ORDER BY t.id`,
    [project.id, [...modes.keys()]],
  );
  const modeOf = ({ definition, lastTakeover }: (typeof found)[number]): EffectiveMode =>
    isWaiting(lastTakeover, snapshot.now) ||
    definition.depends_on!.some(({ tag }) => tag !== undefined && modes.get(tag) === 'next_day')
      ? 'next_day'
      : 'immediate';
  const others = found.filter(({ id }) => !overlay.tasks.has(id));
  return groupBy(others, modeOf).map((group) => ({
    project: project.name,
    effective: modeOf(group[0]),
    tasks: group.map(({ id, name, definition }) => ({ id, name, definition })),
  }));
}

/** Its text is as it was, and its tags or `auto` stand for other tasks. */
export function hasOtherUpstreams({ state, current, next }: Candidate): boolean {
  return (
    state !== 'offline' &&
    current?.definition === next.definition &&
    (next.definition.depends_on?.some(({ tag, auto }) => auto ?? tag !== undefined) ?? false) &&
    (current.upstreams.length !== next.upstreams.length ||
      current.upstreams.some(({ taskId }, at) => taskId !== next.upstreams[at]!.taskId))
  );
}

/** Its only change is to stop waiting for tasks that stop now, which would strand it until tomorrow. */
export function onlyLetsGo(candidate: Candidate, stopping: Set<number>, now: number): boolean {
  const { current, next, timeline } = candidate;
  if (stopping.size === 0 || !current || !hasOtherUpstreams(candidate)) return false;
  const kept = current.upstreams.filter(({ taskId }) => !stopping.has(taskId));
  return (
    !isWaiting(timeline.at(-1)?.from, now) &&
    current.bundleHash === next.bundleHash &&
    current.source === next.source &&
    current.timezone === next.timezone &&
    kept.length === next.upstreams.length &&
    kept.every(({ taskId }, at) => taskId === next.upstreams[at]!.taskId)
  );
}
