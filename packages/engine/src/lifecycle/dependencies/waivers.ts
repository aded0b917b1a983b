import { idsOf } from '@daywheel/core/ids-of';
import { columns, type Queryable } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { Tx } from '../tx';
import { cutAtInstances } from './cuts';
import { revise } from './revise';
import { dependenciesOf } from './stored';
import { AWAITS, walkByIndex } from './walk';

/** The instance `id` runs without this upstream task. */
export interface Waiver {
  id: number;
  upstreamId: number;
}

export function waiversOf(db: Queryable, ids: number[]): Promise<Waiver[]> {
  return db.query(
    `SELECT DISTINCT /* not null */ own.id, d.upstream_id AS "upstreamId"
     FROM unnest($1::bigint[]) AS own (id), LATERAL ${dependenciesOf('own.id')} d WHERE d.waived`,
    [ids],
  );
}

/** Pairs of these instances, of which the second has waived its dependency on the first. */
export async function waivedAmong(db: Queryable, ids: number[]): Promise<number[][]> {
  const waiving = new Set(idsOf(await waiversOf(db, ids)));
  if (waiving.size === 0) return [];
  const graph = await walkByIndex(db, ids, 'd.waived', Number.MAX_SAFE_INTEGER);
  return ids.flatMap((id) =>
    (graph.get(id) ?? []).filter((next) => waiving.has(next)).map((next) => [id, next]),
  );
}

const WAIVE: Statement = {
  name: 'waive',
  text: `WITH ${revise(`
    SELECT d.*, true AS now_met, true AS now_waived, d.awaited_time AS now_awaited
    FROM (SELECT id, array_agg(upstream_id) AS upstream_ids FROM unnest($2::bigint[], $3::int[]) AS w (id, upstream_id) GROUP BY id) w,
      LATERAL ${dependenciesOf('w.id')} d
    WHERE d.upstream_id = ANY(w.upstream_ids)`)} SELECT`,
};

/** Sets the waivers of these instances on these upstream tasks. The caller reconsiders the instances. */
export async function waiveUpstreams(tx: Tx, waivers: Waiver[]): Promise<void> {
  if (waivers.length > 0) await tx.run(WAIVE, [tx.now, ...columns(waivers, 'id', 'upstreamId')]);
}

const DROP_WITHIN: Statement = {
  name: 'drop_waivers',
  text: `WITH ${revise(`
    SELECT d.*, d.met AS now_met, false AS now_waived, d.awaited_time AS now_awaited
    FROM (SELECT DISTINCT unnest($2::bigint[])) own (id), LATERAL ${cutAtInstances(dependenciesOf('own.id'))} d
    WHERE d.waived AND (SELECT id FROM task_instance u WHERE ${AWAITS}) = ANY($2)`)}
    SELECT DISTINCT /* not null */ instance_id AS id FROM revised`,
};

/** Drops the waivers that these instances have on each other. Returns those that lost one, to be judged afresh. */
export async function dropWaiversWithin(tx: Tx, ids: number[]): Promise<number[]> {
  return idsOf(await tx.run<{ id: number }>(DROP_WITHIN, [tx.now, ids]));
}
