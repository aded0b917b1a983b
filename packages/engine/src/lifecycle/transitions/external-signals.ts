import { groupBy } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import { columns } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import { MAY_TAKE_SIGNAL, signalOfSlot } from '../reads/external-signals';
import type { Tx } from '../tx';
import { storeValues } from '../values/store';
import { type Move, move, type Moved } from './move';
import type { NextState, Pending } from './next-state';

interface Kept {
  id: number;
  taskId: number;
  planTime: number;
  fails: boolean;
  given: string | null;
  actor: string;
  comment: string | null;
}

const KEPT: Statement = {
  name: 'kept_signals',
  text: `SELECT i.id, i.task_id AS "taskId", /* not null */ s.plan_time AS "planTime", /* not null */ s.fails, s.given,
      /* not null */ s.actor, s.comment
    FROM unnest($1::bigint[]) AS chosen (id) JOIN instance i USING (id) JOIN version v ON v.id = i.version_id,
      LATERAL ${signalOfSlot('i.task_id', 'i.plan_time')} s
    WHERE ${MAY_TAKE_SIGNAL}`,
};

const TAKE: Statement = {
  name: 'take_signals',
  text: `UPDATE external_signal s SET taken_by = taken_by || t.ids FROM (
      SELECT task_id, plan_time, array_agg(id) AS ids
      FROM unnest($1::bigint[], $2::int[], $3::bigint[]) AS taken (id, task_id, plan_time) GROUP BY 1, 2
    ) t WHERE s.task_id = t.task_id AND s.plan_time = t.plan_time`,
};

/** An instance may have a signal and still end without it, as when its upstreams never come. */
export const endsBySignal = ({ state, reason }: NextState): boolean =>
  state === 'succeeded' || reason === 'signal' || reason === 'sla';

/** The signals that are kept for the instances that one `advance` looks at. */
export class KeptSignals {
  private readonly endings: (Kept & { ending: Move })[] = [];

  private constructor(private readonly byInstance: Map<number, Kept>) {}

  /** Sets `signal` where an instance has one. */
  static async of(tx: Tx, instances: Pending[]): Promise<KeptSignals> {
    const external = instances.filter(({ isExternal }) => isExternal);
    const rows = await tx.run<Kept>(KEPT, [idsOf(external)]);
    const byInstance = new Map(rows.map((row) => [row.id, row]));
    for (const instance of external) instance.signal = byInstance.get(instance.id);
    return new KeptSignals(byInstance);
  }

  endBy(ending: Move): void {
    this.endings.push({ ...this.byInstance.get(ending.id)!, ending });
  }

  /** Makes the moves, each in the name of whoever sent its signal. */
  async take(tx: Tx): Promise<Moved[]> {
    if (this.endings.length === 0) return [];
    const moves = groupBy(this.endings, ({ actor, comment }) => JSON.stringify([actor, comment])).map(
      (group) =>
        move(
          tx,
          group.map(({ ending }) => ending),
          { cause: 'signal', actor: group[0].actor, comment: group[0].comment ?? undefined },
        ),
    );
    const [moved] = await Promise.all([
      Promise.all(moves),
      tx.run(TAKE, columns(this.endings, 'id', 'taskId', 'planTime')),
      storeValues(
        tx,
        this.endings.filter(({ given }) => given !== null),
      ),
    ]);
    return moved.flat();
  }
}
