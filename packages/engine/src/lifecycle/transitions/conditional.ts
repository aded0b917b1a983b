import { idsOf } from '@daywheel/core/ids-of';
import { judgeConditions, ruledOutAmong } from '../dependencies/conditions';
import type { Tx } from '../tx';
import type { Pending } from './next-state';

type Looked = Pick<Pending, 'id' | 'hasOn' | 'nearCondition' | 'isRuledOut' | 'unmet' | 'notBefore'>;

/** Reads instances that are about to move. If a condition concerns any, it judges those first, and reads them all again. */
export async function withConditionsJudged<Row extends Looked>(
  tx: Tx,
  read: () => Promise<Row[]>,
): Promise<Row[]> {
  const rows = await read();
  const concerned = rows.filter(({ hasOn, nearCondition }) => hasOn || nearCondition);
  if (concerned.length === 0) return rows;
  await judgeConditions(tx, idsOf(concerned.filter(({ hasOn }) => hasOn)));
  const [judged, ruledOut] = await Promise.all([read(), ruledOutAmong(tx, idsOf(concerned))]);
  const causes = new Map(ruledOut.map(({ id, on }) => [id, on]));
  // An upstream's success makes nobody look at an instance that still waits for others. So that the result does not
  // depend on who happens to, it counts only from the plan time on, when the instance looks by itself.
  const counts = ({ id, unmet, notBefore }: Row): boolean =>
    causes.has(id) && (causes.get(id) === 'success' || unmet === 0 || notBefore <= tx.now);
  return judged.map((row) => ({ ...row, isRuledOut: counts(row) }));
}
