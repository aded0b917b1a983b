import { idsOf } from '@daywheel/core/ids-of';
import type { InstanceOperation } from '@daywheel/core/lifecycle/operations';
import { MAX_DIAGNOSED_INSTANCES } from '@daywheel/core/limits';
import type { Queryable } from '../../database/connection';
import { CONDITIONS_IN_USE } from '../../lifecycle/dependencies/conditions';
import { MISSED_FAILURE, SKIPPED_ALONG, WATCHES } from '../../lifecycle/dependencies/rejudging';
import { walkByIndex, withWaiter } from '../../lifecycle/dependencies/walk';
import { loadSubjects, type Subject } from '../../lifecycle/reads/subjects';
import { mayRunAgain } from './rejudge';

// In these conditions of a walk, `i` depends on `u`.
const IS_BLOCKED = "(i.state IN ('waiting', 'retrying', 'paused') AND NOT d.met)";
const FOLLOWS_RUN = `(${IS_BLOCKED} OR ${WATCHES} OR (${SKIPPED_ALONG} AND u.state = 'skipped'))`;

// A marked instance does not run. What it has blocked does.
const AFTER_SUCCESS = `CASE WHEN u.id = ANY($1) THEN ${IS_BLOCKED} ELSE ${FOLLOWS_RUN} END`;
const AFTER_FAILURE = `CASE WHEN u.id = ANY($1) THEN ${MISSED_FAILURE} ELSE ${FOLLOWS_RUN} END`;

const REACHING_BELOW: InstanceOperation[] = ['rerun', 'waive', 'mark-success', 'mark-failed'];

/** The instances outside `touched` that have started or ended, and that the operation will have judged again. */
export async function rejudgedBy(
  db: Queryable,
  operation: InstanceOperation,
  touched: Subject[],
): Promise<Subject[]> {
  if (
    !REACHING_BELOW.includes(operation) ||
    (await db.query(`SELECT WHERE ${CONDITIONS_IN_USE}`)).length === 0
  )
    return [];
  const through =
    operation === 'mark-success' ? AFTER_SUCCESS : operation === 'mark-failed' ? AFTER_FAILURE : FOLLOWS_RUN;
  const graph = await walkByIndex(
    db,
    idsOf(touched),
    withWaiter(through),
    touched.length + MAX_DIAGNOSED_INSTANCES,
  );
  for (const { id } of touched) graph.delete(id);
  return [...(await loadSubjects(db, [...graph.keys()])).values()].filter(mayRunAgain);
}
