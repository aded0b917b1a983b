import type { Cause } from '@daywheel/core/lifecycle/causes';
import { msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { chunk } from 'es-toolkit/array/chunk';
import { columns } from '../../../database/connection';
import { withFormerName } from '../../../lifecycle/reads/former-names';
import type { Tx } from '../../../lifecycle/tx';
import { packed, TASK_COST } from '../batch-size';
import type { Move, Renames } from './plan';

const NOTED_PER_BATCH = 1000;

export type RenameBatch = { job: 'rename'; moves: Move[] } | { job: 'note_names'; tasks: Renames['noted'] };

/** Each move comes after the one that frees its name. Tasks that pass their names round in a ring are one group. */
function* inOrder(moves: Move[]): Generator<Move[]> {
  const left = new Map(moves.map((move) => [move.from, move]));
  for (const first of left.values()) {
    const chain: Move[] = [];
    for (let move: Move | undefined = first; move; move = left.get(move.to)) {
      left.delete(move.from);
      chain.push(move);
    }
    if (chain.at(-1)!.to === first.from) yield chain;
    else for (const move of chain.toReversed()) yield [move];
  }
}

/** Names change first, which frees the old ones for new tasks. */
export function* withRenameBatches<Batch>(
  { moves, noted }: Renames,
  others: Iterable<Batch>,
): Generator<Batch | RenameBatch> {
  for (const groups of packed(inOrder(moves), ({ length }) => length * TASK_COST))
    yield { job: 'rename', moves: groups.flat() };
  yield* others;
  for (const tasks of chunk(noted, NOTED_PER_BATCH)) yield { job: 'note_names', tasks };
}

async function rename(tx: Tx, moves: Move[], { actor }: Cause, at: number): Promise<void> {
  const wanted = new Set(moves.map(({ to }) => to));
  // Uniqueness is checked row by row, so a name that passes on is first replaced by one that nobody can have.
  await tx.query("UPDATE task SET name = '/' || id WHERE id = ANY($1::int[])", [
    moves.filter(({ from }) => wanted.has(from)).map(({ taskId }) => taskId),
  ]);
  await tx.query(
    `WITH renamed AS (
       UPDATE task t SET name = m.new_name, former_names = ${withFormerName('m.old_name')}
       FROM unnest($1::int[], $2::text[], $3::text[], $4::text[]) AS m (task_id, old_name, new_name, comment)
       WHERE t.id = m.task_id RETURNING t.id, t.state, m.comment
     ) INSERT INTO task_event (task_id, at, state, cause, actor, comment) SELECT id, $5, state, 'rename', $6, comment FROM renamed`,
    [
      ...columns(moves, 'taskId', 'from', 'to'),
      moves.map(({ from, to }) => serializeMessage(msg('renamed_from_to', { from, to }))),
      at,
      actor,
    ],
  );
  tx.signals.add('changed');
}

export async function carryOutRenames(
  tx: Tx,
  batch: RenameBatch,
  { projectId, cause, at }: { projectId: number; cause: Cause; at: number },
): Promise<void> {
  if (batch.job === 'rename') return rename(tx, batch.moves, cause, at);
  const noted = batch.tasks.map(({ name, oldNames }) => ({
    name,
    entries: oldNames.toReversed().map((old) => ({ name: old, lastVersionId: 0 })),
  }));
  await tx.query(
    `UPDATE task t SET former_names = n.entries || coalesce(former_names, '[]')
     FROM jsonb_to_recordset($2) AS n (name text, entries jsonb) WHERE t.project_id = $1 AND t.name = n.name`,
    [projectId, JSON.stringify(noted)],
  );
}
