import type { NamedTask } from '@daywheel/core/definition/task';
import { msg } from '@daywheel/core/messages/message';
import type { Problem } from '@daywheel/core/refusal';
import type { Queryable } from '../../database/connection';

/** A hand-over changes no file, so a push says which files are behind. */
export async function noteLeftOwners(db: Queryable, tasks: NamedTask[]): Promise<Problem[]> {
  const owners = new Set(tasks.flatMap(({ definition }) => definition.owner ?? []));
  if (owners.size === 0) return [];
  const left = await db.query<{ owner: string; successor: string }>(
    `SELECT name AS owner, /* not null */ successor FROM account
     WHERE successor IS NOT NULL AND lower(name) IN (SELECT lower(unnest($1::text[]))) ORDER BY name`,
    [[...owners]],
  );
  return left.map((names) => ({ message: msg('owner_has_left', names) }));
}
