import type { Actor } from '@daywheel/core/actor';
import type { InstanceRef } from '@daywheel/core/api/operations';
import type { Queryable } from '../../database/connection';
import { awaitsTime, dependenciesOf } from '../../lifecycle/dependencies/stored';
import { type Named, NAMED_COLUMNS, NAMED_FROM, refOf } from '../../lifecycle/reads/subjects';

/** An open page asks again at every change, so only the nearest are looked at. */
const MOST_ABOVE = 300;

// One upstream can rule an instance out while another is still on its first run.
const NEWER = `WITH RECURSIVE above (id) AS (
    SELECT $1::bigint
    UNION SELECT unnest(ARRAY(
      SELECT u.id FROM ${dependenciesOf('above.id')} d, LATERAL (
        SELECT id FROM task_instance u
        WHERE u.task_id = d.upstream_id AND u.run_group_id = d.run_group_id AND ${awaitsTime('u.plan_time')} OFFSET 0
      ) u WHERE NOT d.on_previous LIMIT ${MOST_ABOVE}
    )) FROM above
  )
  SELECT ${NAMED_COLUMNS} FROM ${NAMED_FROM} WHERE i.id = (
    SELECT near.id FROM instance me, (SELECT id FROM above LIMIT ${MOST_ABOVE}) near,
      LATERAL (SELECT state, changed_at, is_rerun FROM instance WHERE id = near.id OFFSET 0) u
    WHERE me.id = $1 AND u.state = 'succeeded' AND u.changed_at > me.changed_at
      AND (me.state = 'succeeded' OR me.reason = 'condition' AND u.is_rerun) LIMIT 1)`;

/** An instance above this one that has succeeded since this one ended, as after a rerun without the downstream. */
export async function newerUpstream(db: Queryable, id: number, actor: Actor): Promise<InstanceRef | null> {
  const [found] = await db.query<Named>(NEWER, [id]);
  return found ? refOf(found, actor) : null;
}
