import { type ProbeKind, probeKindOf, targetOf, type WaitFor } from '@daywheel/core/definition/wait-for';
import type { ProbeOutcome, WaitState } from '@daywheel/core/lifecycle/waits';
import type { Message } from '@daywheel/core/messages/message';
import { parseMessage } from '@daywheel/core/messages/serialize';
import type { Queryable } from '../../database/connection';

/** The state of the wait of the instance `i`, on the version `v`. Null if it waits for no data. */
export const WAIT_STATE = `CASE WHEN v.probe_every IS NOT NULL AND i.parent_id IS NULL
  THEN coalesce((SELECT state FROM wait WHERE instance_id = i.id), 'idle') END`;

export interface Wait {
  kind: ProbeKind;
  /** As it was last probed, or else as it is written. */
  target: string;
  state: WaitState;
  since: number | null;
  probedAt: number | null;
  /** Null also while a probe is under way. */
  nextProbeAt: number | null;
  outcome: ProbeOutcome | null;
  answer: Message | null;
}

type Row = Pick<Wait, 'state' | 'since' | 'probedAt' | 'nextProbeAt' | 'outcome'> & {
  written: WaitFor;
  target: string | null;
  answer: string | null;
};

/** Null for an instance that waits for no data. */
export async function readWait(db: Queryable, instanceId: number): Promise<Wait | null> {
  const [row] = await db.query<Row>(
    `SELECT /* not null */ v.definition->'wait_for' AS written, coalesce(w.state, 'idle') AS state, w.since, w.probed_at AS "probedAt",
       CASE WHEN w.worker_id IS NULL THEN w.due_at END AS "nextProbeAt", w.outcome, w.target, w.answer
     FROM task_instance i JOIN version v ON v.id = i.version_id LEFT JOIN wait w ON w.instance_id = i.id
     WHERE i.id = $1 AND v.probe_every IS NOT NULL`,
    [instanceId],
  );
  if (!row) return null;
  const { written, target, answer, ...rest } = row;
  return {
    ...rest,
    kind: probeKindOf(written),
    target: target ?? targetOf(written),
    answer: parseMessage(answer),
  };
}
