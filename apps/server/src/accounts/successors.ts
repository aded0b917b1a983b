// A hand-over changes no version and no file. It names a successor, who stands in wherever the leaver's name is read.
import { ownerFor } from '@daywheel/engine/lifecycle/reads/owner';
import type { Tx } from '@daywheel/engine/lifecycle/tx';

/** With null, the tasks whose definitions still name the user are theirs again. */
export async function setSuccessor(tx: Tx, user: string, successor: string | null): Promise<void> {
  const changed = await tx.query<{ name: string }>(
    `UPDATE account SET successor = $2 WHERE (name = $1 OR (successor = $1 AND $2::text IS NOT NULL))
       AND successor IS DISTINCT FROM $2 RETURNING /* not null */ lower(name) AS name`,
    [user, successor],
  );
  if (changed.length === 0) return;
  tx.signals.add('owners');
  await tx.query(
    `UPDATE task t SET owner = ${ownerFor("v.definition->>'owner'")} FROM version v
     WHERE v.id = t.version_id AND t.owner IS NOT NULL AND lower(v.definition->>'owner') = ANY($1::text[])`,
    [changed.map(({ name }) => name)],
  );
}
