import type { FindingKind } from '@daywheel/core/api/diagnosis';
import { groupBy } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import type { Queryable } from '../../database/connection';
import { familiesByTask } from '../../lifecycle/reads/families';
import type { BlockSource } from './blocks';
import type { Obstacle } from './obstacle';

/** Up to this many stay apart, so that each shows its own error. */
const MOST_APART = 3;

/** Those whose remedies serve several tasks at once. */
const FOLDED: FindingKind[] = ['failed', 'failing', 'probe_failed', 'not_probed', 'paused'];

/** Makes one cause of the tasks of a `for_each` that have the same trouble, which would otherwise bury the others. */
export async function foldAlike<Cause extends Obstacle & BlockSource>(
  db: Queryable,
  projectId: number,
  causes: Cause[],
): Promise<Cause[]> {
  if (causes.length <= MOST_APART) return causes;
  const families = await familiesByTask(db, projectId);
  const familyOf = (cause: Obstacle): string | undefined =>
    cause.projectId === projectId && FOLDED.includes(cause.kind) ? families.get(cause.task) : undefined;
  const groups = groupBy(causes, (cause) => `${familyOf(cause)} ${cause.kind} ${cause.instances[0]?.reason}`);
  return groups.flatMap((group): Cause[] => {
    const family = familyOf(group[0]);
    if (family === undefined || group.length <= MOST_APART) return group;
    const instances = group.flatMap((cause) => cause.instances);
    const dates = instances.map(({ date }) => date).sort();
    const fold = { family, tasks: group.length, from: dates[0]!, to: dates.at(-1)! };
    return [{ ...group[0], instances, roots: idsOf(instances), fold }];
  });
}
