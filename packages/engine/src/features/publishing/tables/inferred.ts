import type { TableLink } from '@daywheel/core/definition/tables/table-links';
import type { EffectiveMode, NamedTask } from '@daywheel/core/definition/task';
import { groupBy } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import { xor } from 'es-toolkit/array/xor';
import type { Upstream } from '../../../database/entities/version';
import type { Snapshot } from '../../../runtime/changes/snapshot';
import { isSameJson, taskIdsOf } from '../candidates';
import type { Followers } from '../followers';
import type { Offer, Overlay } from '../overlay';
import { isWaiting } from '../tag-followers';
import type { User } from './users';

/** What `auto` stands for in one task. */
export interface Inferred {
  reader: User;
  writers: User[];
  /** They come after those that are written by hand. */
  upstreams: Upstream[];
}

export const byHand = (upstreams: Upstream[]): Upstream[] =>
  upstreams.filter(({ table }) => table === undefined);

export const byTables = (upstreams: Upstream[]): Upstream[] =>
  upstreams.filter(({ table }) => table !== undefined);

export const isAsInferred = (upstreams: Upstream[], inferred: Inferred): boolean =>
  isSameJson(byTables(upstreams), inferred.upstreams);

export function inferredOf(reader: User, links: TableLink<User>[]): Inferred {
  const upstreams = links.map(({ writer, table }) => ({ taskId: writer.id, table }));
  return { reader, writers: links.map(({ writer }) => writer), upstreams };
}

/** The tasks that `auto` stands for, as the plan has them so far. */
export function inferredOffers({ tasks, inferred }: Overlay, taskId: number): Offer[] {
  return (inferred.get(taskId)?.writers ?? []).map(
    ({ id, projectId, project, name, timing }) =>
      tasks.get(id) ?? {
        taskId: id,
        projectId,
        path: `${project}/${name}`,
        offline: false,
        outputs: [],
        tags: [],
        timing,
      },
  );
}

/** The online tasks outside the plan for which `auto` now stands for other tasks. `modes` says when each task's change takes over. */
export async function findTableFollowers(
  snapshot: Snapshot,
  overlay: Overlay,
  modes: () => Map<number, EffectiveMode>,
): Promise<Followers[]> {
  const moved = [...overlay.inferred.values()].filter(
    (inferred) =>
      !overlay.tasks.has(inferred.reader.id) && !isAsInferred(inferred.reader.upstreams, inferred),
  );
  if (moved.length === 0) return [];
  const rows = await snapshot.query<NamedTask & { id: number }>(
    'SELECT t.id, t.name, v.definition FROM task t JOIN version v ON v.id = t.version_id WHERE t.id = ANY($1::int[]) ORDER BY t.id',
    [idsOf(moved.map(({ reader }) => reader))],
  );
  const planned = modes();
  const modeOf = ({ reader, writers }: Inferred): EffectiveMode => {
    const changing = new Set(xor(taskIdsOf(byTables(reader.upstreams)), idsOf(writers)));
    const unplanned = writers.filter(({ id }) => changing.has(id) && !planned.has(id));
    const waits =
      [reader, ...unplanned].some(({ lastTakeover }) => isWaiting(lastTakeover, snapshot.now)) ||
      [...changing].some((id) => planned.get(id) === 'next_day');
    return waits ? 'next_day' : 'immediate';
  };
  const tasks = rows.map((task) => {
    const inferred = overlay.inferred.get(task.id)!;
    return { task, project: inferred.reader.project, effective: modeOf(inferred) };
  });
  return groupBy(tasks, ({ project, effective }) => `${project} ${effective}`).map((group) => ({
    project: group[0].project,
    effective: group[0].effective,
    tasks: group.map(({ task }) => task),
  }));
}
