import { setTimeout as delay } from 'node:timers/promises';
import { environmentFlag, qualifiedName } from '@daywheel/core/environment';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Project } from '../../database/entities/project';
import type { Tx } from '../../lifecycle/tx';
import { FAILURES_UNTIL_STUCK } from '../../runtime/changes/carry-out';
import type { Engine } from '../../runtime/engine';

const LOOK_AGAIN_MS = 100;

type Named = Pick<Project, 'id' | 'name' | 'environment'>;

/** The id of a project that its first push is about to create. */
export const NEW_PROJECT = 0;

/** Changes of one project's definitions take turns. The name covers the push that creates it. */
export function keysOf({ id, ...project }: Named): string[] {
  return [
    `project named ${qualifiedName(project)}`,
    ...(id === NEW_PROJECT ? [] : [`definitions of project ${id}`]),
  ];
}

class HalfPublished extends Error {}

/** Does `work` at a moment when no publish of the project is half carried out, and waits for that if need be. */
export async function transactBetweenPublishes<T>(
  engine: Engine,
  project: Named,
  work: (tx: Tx) => Promise<T>,
): Promise<T> {
  const ifWhole = async (tx: Tx): Promise<T> => {
    const [change] = await tx.query<{ id: number; failures: number }>(
      "SELECT id, failures FROM change WHERE state = 'carrying_out' AND $1 = ANY(keys)",
      [keysOf(project)[0]],
    );
    if (!change) return work(tx);
    throw change.failures < FAILURES_UNTIL_STUCK
      ? new HalfPublished()
      : new Refusal(
          'conflict',
          msg('behind_stuck_change', { id: change.id, env: environmentFlag(project.environment) }),
        );
  };
  for (;;) {
    try {
      return await engine.transact(ifWhole);
    } catch (error) {
      if (!(error instanceof HalfPublished)) throw error;
      await delay(LOOK_AGAIN_MS);
    }
  }
}
