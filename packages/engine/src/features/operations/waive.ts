import { groupBy } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import type { Queryable } from '../../database/connection';
import { dependenciesOf } from '../../lifecycle/dependencies/stored';
import type { Waiver } from '../../lifecycle/dependencies/waivers';
import type { Subject } from '../../lifecycle/reads/subjects';
import { actionsOn } from './actions';
import type { Plan } from './plan';

/** The unmet dependencies of these instances on `upstream`, a name or project/name, or else on any task. */
export function findWaivers(db: Queryable, ids: number[], upstream?: string): Promise<Waiver[]> {
  return db.query(
    `SELECT DISTINCT d.instance_id AS id, d.upstream_id AS "upstreamId"
     FROM instance i, LATERAL ${dependenciesOf('i.id')} d JOIN task t ON t.id = d.upstream_id
       JOIN project p ON p.id = t.project_id
     WHERE i.id = ANY($1::bigint[]) AND NOT d.met
       AND ($2::text IS NULL OR $2 = p.name || '/' || t.name OR ($2 = t.name AND p.id = i.project_id))`,
    [ids, upstream],
  );
}

export async function planWaive(db: Queryable, chosen: Subject[], upstream?: string): Promise<Plan> {
  const waivers = await findWaivers(db, idsOf(chosen), upstream);
  return {
    touched: chosen,
    effects: waivers.map(({ id, upstreamId }) => `let ${id} run without task ${upstreamId}`),
    actions: actionsOn(
      groupBy(waivers, ({ id }) => String(id)),
      (some) => ({ do: 'waive', waivers: some.flat() }),
      2,
    ),
  };
}
