import type { Statement } from '../../database/transaction';
import type { Tx } from '../tx';
import { PLACES, rangesOfInstance } from './stored';

const removal = (name: string, condition: string): Statement => ({
  name,
  text: `WITH singles AS (DELETE FROM dependency WHERE instance_id = ANY($1::bigint[]) AND ${condition}),
    owned AS (
      SELECT range_row, range_agg(${PLACES}) AS places
      FROM unnest($1::bigint[]) AS owner (id), LATERAL (${rangesOfInstance('owner.id')} OFFSET 0) d
      WHERE ${condition} GROUP BY range_row
    ), emptied AS (DELETE FROM dependency_range r USING owned o WHERE r.ctid = o.range_row AND r.places <@ o.places)
    UPDATE dependency_range r SET places = r.places - o.places, unmet = r.unmet - o.places, waived = r.waived - o.places
    FROM owned o WHERE r.ctid = o.range_row AND NOT r.places <@ o.places`,
});

const REMOVE = removal('remove_dependencies', 'true');
const REMOVE_ON = removal('remove_dependencies_on', 'upstream_id = ANY($2::int[])');

/** Removes what these instances wait for. It leaves their counts of unmet slots alone. */
export async function removeDependencies(tx: Tx, ids: number[]): Promise<void> {
  if (ids.length > 0) await tx.run(REMOVE, [ids]);
}

/** The same, for their dependencies on these tasks alone. */
export async function removeDependenciesOn(tx: Tx, ids: number[], taskIds: number[]): Promise<void> {
  await tx.run(REMOVE_ON, [ids, taskIds]);
}
