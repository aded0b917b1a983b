import { isDeepStrictEqual } from 'node:util';
import { policyOf } from '@daywheel/core/definition/policy';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import { needsWorker } from '@daywheel/core/definition/task-contents';
import { type Message, msg } from '@daywheel/core/messages/message';
import type { Queryable } from '../../database/connection';
import { poolsClosedTo } from '../../scheduling/dispatch/reservations';
import type { Candidate } from './candidates';
import { problemOf, refuseIfAny } from './problems';

/** Gives a function that says why a definition could not run in its pool, if it could not. */
export async function poolRefusals(
  db: Queryable,
  projectId: number,
): Promise<(definition: TaskDefinition) => Message | undefined> {
  const closed = await poolsClosedTo(db, projectId);
  return (definition) => {
    if (closed.size === 0 || !needsWorker(definition)) return undefined;
    const { pool } = policyOf(definition);
    return closed.has(pool) ? msg('pool_is_reserved', { pool }) : undefined;
  };
}

/** A task that is published again only to follow another's output must not fail that other's publish. */
export const bringsOwnChange = ({ state, current, next }: Candidate): boolean =>
  state === 'offline' ||
  current?.bundleHash !== next.bundleHash ||
  !isDeepStrictEqual(current.definition, next.definition);

export async function refuseReservedPools(
  db: Queryable,
  projectId: number,
  candidates: Candidate[],
): Promise<void> {
  const refusalOf = await poolRefusals(db, projectId);
  refuseIfAny(
    candidates.flatMap((candidate) => {
      const message = refusalOf(candidate.next.definition);
      return message && bringsOwnChange(candidate) ? problemOf(candidate, message, ['pool']) : [];
    }),
  );
}
