import { MAX_DIAGNOSED_INSTANCES } from '@daywheel/core/limits';
import type { Queryable } from '../../database/connection';
import { cutAtInstances } from '../../lifecycle/dependencies/cuts';
import { dependenciesOf, NOT_STARTED } from '../../lifecycle/dependencies/stored';
import { ABSENT_COLUMNS, type AbsentSlots } from './obstacle';

/** An unmet dependency, on the instance `id` if the slot has one. */
export interface Link extends AbsentSlots {
  id: number | null;
  /** The upstream is a root cause: it waits for no upstream of its own, or something else holds it back as well. */
  isRoot: boolean;
}

const LINKS = `SELECT u.id, ${ABSENT_COLUMNS}, (u.paused OR NOT u.waits) IS NOT FALSE AS "isRoot", u.waits
  FROM ${cutAtInstances(dependenciesOf('above."waiterId"'))} d LEFT JOIN LATERAL (
    SELECT i.id, i.paused, i.unmet > 0 AND ${NOT_STARTED} AS waits FROM task_instance i
    WHERE i.task_id = d.upstream_id AND i.plan_time = d.awaited_time AND i.run_group_id = d.run_group_id LIMIT 1
  ) u ON true WHERE NOT d.met`;

const NO_LINK =
  'NULL::bigint, NULL::int, NULL::bigint, NULL::bigint, NULL::int, NULL::bigint, NULL::bool, NULL::bool';

// One statement for the whole chain: a round trip for each level would cost more than all its look-ups. A row without a
// link is an instance to look at, and UNION keeps each from being looked at twice.
const CHAIN = `WITH RECURSIVE above ("waiterId", id, "taskId", first, step, count, "runGroupId", missing, "isRoot") AS (
    SELECT id, ${NO_LINK} FROM instance i WHERE id = $1::bigint AND unmet > 0 AND ${NOT_STARTED}
    UNION SELECT found.* FROM above, LATERAL (${LINKS} OFFSET 0) link, LATERAL (
      SELECT above."waiterId", link.id, link."taskId", link.first, link.step, link.count, link."runGroupId", link.missing, link."isRoot"
      UNION ALL SELECT link.id, ${NO_LINK} WHERE link.waits
    ) found WHERE above."taskId" IS NULL
  )
  SELECT /* not null */ "waiterId", id, /* not null */ "taskId", /* not null */ first, /* not null */ step, /* not null */ count,
    /* not null */ "runGroupId", /* not null */ missing, /* not null */ "isRoot"
  FROM above WHERE "taskId" IS NOT NULL LIMIT $2`;

export interface Chain {
  /** Nearest first. */
  links: Link[];
  truncated: boolean;
  /** The instances between the first one and `waiterId`, with that one, nearest first. */
  pathTo(waiterId: number): number[];
}

/** All that an instance waits for, through every upstream that waits itself. Nothing, once it has started. */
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
