// A task that has gone back to an earlier name, as when two swap back, cannot be found in the target by its old names.
import type { Rename } from '@daywheel/core/api/publish-preview';
import type { FormerName } from '@daywheel/core/definition/former-names';
import { groupsByKey } from '@daywheel/core/group-by';
import { maxBy } from 'es-toolkit/array/maxBy';
import { partition } from 'es-toolkit/array/partition';
import type { Queryable } from '../../database/connection';
import type { TaskToPublish } from '../publishing/candidates';

/** All the names of a task, oldest first. The last is the present one. */
export type NameHistory = string[];

interface Named {
  name: string;
  formerNames: FormerName[] | null;
}

export const historyOf = ({ name, formerNames }: Named): NameHistory => [
  ...(formerNames ?? []).map((former) => former.name),
  name,
];

export const hasReturned = (history: NameHistory): boolean => new Set(history).size < history.length;

function isSubsequence(part: string[], whole: string[]): boolean {
  let found = 0;
  for (const name of whole) if (name === part[found]) found++;
  return found === part.length;
}

/** The same task began under the same name, and has had some of the names since, in order. It is 0 for another. */
function likeness(history: NameHistory, { name, formerNames }: Named): number {
  const [noted, borne] = partition(formerNames ?? [], ({ lastVersionId }) => lastVersionId === 0);
  const names = historyOf({ name, formerNames: borne });
  if (!isSubsequence(names, history)) return 0;
  // One that was created here under a later name knows the first only from a `renamed_from`.
  if (noted.some((former) => former.name === history[0])) return history.length + names.length;
  return names[0] === history[0] ? names.length : 0;
}

/** Says outright which task of the target each of these is. The other tasks keep their `renamedFrom`. */
export async function settleReturned(
  db: Queryable,
  projectId: number,
  tasks: TaskToPublish[],
  returned: NameHistory[],
): Promise<{ tasks: TaskToPublish[]; renames: Rename[] }> {
  const stored = await db.query<Named>(
    'SELECT name, former_names AS "formerNames" FROM task WHERE project_id = $1 AND name = ANY($2::text[])',
    [projectId, returned.flat()],
  );
  const byName = groupsByKey(stored, ({ name }) => name);
  const found = returned.flatMap((history) => {
    const alike = history.flatMap((name) => byName.get(name) ?? []);
    const same = maxBy(alike, (task) => likeness(history, task));
    return same && likeness(history, same) > 0 ? { from: same.name, to: history.at(-1)! } : [];
  });
  const settled = new Set(found.map(({ to }) => to));
  return {
    tasks: tasks.map((task) => (settled.has(task.name) ? { ...task, renamedFrom: undefined } : { ...task })),
    renames: found.filter(({ from, to }) => from !== to),
  };
}
