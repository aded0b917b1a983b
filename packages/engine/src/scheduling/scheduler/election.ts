import type { Engine } from '../../runtime/engine';

export const RENEW_LEAD_MS = 2000;

/** Takes the lead if it is free, or keeps it. It only saves work: two leaders at once are harmless. */
export async function tryToLead(engine: Engine, candidate: string): Promise<boolean> {
  const won = await engine.query(
    `UPDATE installation SET leader = $1, leader_until = now() + interval '6 seconds'
     WHERE leader = $1 OR leader IS NULL OR leader_until < now() RETURNING 1`,
    [candidate],
  );
  return won.length > 0;
}

export async function resign(engine: Engine, candidate: string): Promise<void> {
  await engine.query('UPDATE installation SET leader = NULL WHERE leader = $1', [candidate]);
}
