import { setTimeout as delay } from 'node:timers/promises';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../database/connection';
import type { Project } from '../../database/entities/project';
import { inSession } from '../../database/session';
import type { Tx } from '../../lifecycle/tx';
import { FAILURES_UNTIL_STUCK } from '../../runtime/changes/carry-out';
import { inSnapshot } from '../../runtime/changes/planning';
import type { Engine } from '../../runtime/engine';

const LOOK_AGAIN_MS = 100;

type Named = Pick<Project, 'id' | 'name'>;

/** The id of a project that its first push is about to create. */
export const NEW_PROJECT = 0;

/** Changes of one project's definitions take turns. The name covers the push that creates it. */
export function keysOf({ id, name }: Named): string[] {
  return [`project named ${name}`, ...(id === NEW_PROJECT ? [] : [`definitions of project ${id}`])];
}

class HalfPublished extends Error {}

/** Does `work` at a moment when no publish of the project is half carried out, and waits for that if need be. */
async function betweenPublishes<Db extends Queryable, T>(
  project: Named,
  within: (work: (db: Db) => Promise<T>) => Promise<T>,
  work: (db: Db) => Promise<T>,
): Promise<T> {
  const ifWhole = async (db: Db): Promise<T> => {
    const [change] = await db.query<{ id: number; failures: number }>(
      "SELECT id, failures FROM change WHERE state = 'carrying_out' AND $1 = ANY(keys)",
      [keysOf(project)[0]],
    );
    if (!change) return work(db);
    throw change.failures < FAILURES_UNTIL_STUCK
      ? new HalfPublished()
      : new Refusal('conflict', msg('behind_stuck_change', { id: change.id }));
  };
  for (;;) {
    try {
      return await within(ifWhole);
    } catch (error) {
      if (!(error instanceof HalfPublished)) throw error;
      await delay(LOOK_AGAIN_MS);
    }
  }
}

export function transactBetweenPublishes<T>(
  engine: Engine,
  project: Named,
  work: (tx: Tx) => Promise<T>,
): Promise<T> {
  return betweenPublishes(project, (checked) => engine.transact(checked), work);
}

export function readBetweenPublishes<T>(
  engine: Engine,
  project: Named,
  read: (db: Queryable) => Promise<T>,
): Promise<T> {
  return betweenPublishes(
    project,
    (checked) => inSession(engine.orm, (db) => inSnapshot(db, () => checked(db))),
    read,
  );
}
