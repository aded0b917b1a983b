import { MAX_DIAGNOSED_INSTANCES } from '@daywheel/core/limits';
import type { Queryable } from '../../database/connection';
import { cutAtInstances } from '../../lifecycle/dependencies/cuts';
import { NOT_STARTED } from '../../lifecycle/dependencies/release';
import { dependenciesOf } from '../../lifecycle/dependencies/stored';
import { ABSENT_COLUMNS, type AbsentSlots } from './obstacle';

/** An unmet dependency, on the instance `id` if the slot has one. */
export interface Link extends AbsentSlots {
  id: number | null;
  /** The upstream is a root cause: it waits for no upstream of its own, or something else holds it back as well. */
  isRoot: boolean;
}

const UNMET_OF = (id: string): string => `${cutAtInstances(dependenciesOf(id))} d LEFT JOIN LATERAL (
    SELECT i.id, i.paused, i.unmet > 0 AND ${NOT_STARTED} AS waits FROM task_instance i
    WHERE i.task_id = d.upstream_id AND i.plan_time = d.awaited_time AND i.run_group_id = d.run_group_id LIMIT 1
  ) u ON true WHERE NOT d.met`;

// One statement for the whole chain: a round trip for each level would cost more than all its look-ups.
const CHAIN = `WITH RECURSIVE above (id) AS (
    SELECT $1::bigint UNION SELECT unnest(ARRAY(SELECT u.id FROM ${UNMET_OF('above.id')} AND u.waits)) FROM above
  )
  SELECT above.id AS "waiterId", link.* FROM above, LATERAL (
    SELECT u.id, ${ABSENT_COLUMNS},
      (u.paused OR NOT u.waits) IS NOT FALSE AS "isRoot"
    FROM ${UNMET_OF('above.id')} OFFSET 0
  ) link LIMIT $2`;

export interface Chain {
  /** Nearest first. */
  links: Link[];
  truncated: boolean;
  /** The instances between the first one and `waiterId`, with that one, nearest first. */
  pathTo(waiterId: number): number[];
}

/** All that an instance waits for, through every upstream that waits itself. */
export async function followChain(db: Queryable, instanceId: number): Promise<Chain> {
  const links = await db.query<Link>(CHAIN, [instanceId, MAX_DIAGNOSED_INSTANCES]);
  const reachedFrom = new Map<number, number>();
  for (const { id, waiterId } of links)
    if (id !== null && !reachedFrom.has(id)) reachedFrom.set(id, waiterId);
  return {
    links,
    truncated: links.length === MAX_DIAGNOSED_INSTANCES,
    pathTo(waiterId) {
      const path: number[] = [];
      for (let id = waiterId; id !== instanceId; id = reachedFrom.get(id)!) path.push(id);
      return path.reverse();
    },
  };
}
