import { PROD } from '@daywheel/core/environment';
import { nextMidnight } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';
import { needsApproval } from '../../lifecycle/reads/approval-rule';
import { StalePlan } from '../../runtime/changes/kind';
import { dueFor, type GenerationClock, horizonAt } from '../../scheduling/generation/horizon';
import type { Tx } from '../../lifecycle/tx';
import { writersOf } from './followers';

/** What a plan relies on that other things than changes can alter: settings, calendars, new drafts, and the time. */
export interface Basis {
  projectIds: number[];
  /** The outputs for which it found a writer in another project. */
  outputs: string[];
  environment: string;
  lastTaskId: number;
  seen: string;
  holdsUntil: number;
}

async function look(
  db: Queryable,
  { projectIds, outputs, environment, lastTaskId }: Omit<Basis, 'seen' | 'holdsUntil'>,
): Promise<string> {
  const projects = await db.query<{
    timezone: string;
    generateAt: string;
    calendars: string[];
    hasNewTask: boolean;
    needsApproval: boolean;
  }>(
    `SELECT timezone, generate_at AS "generateAt", ${needsApproval('p.id')} AS "needsApproval",
       ARRAY(SELECT name || ' ' || revision FROM calendar WHERE project_id = p.id ORDER BY name) AS calendars,
       EXISTS (SELECT FROM (SELECT project_id FROM task WHERE id > $2 OFFSET 0) t WHERE project_id = p.id) AS "hasNewTask"
     FROM project p WHERE id = ANY($1::int[]) ORDER BY id`,
    [projectIds, lastTaskId],
  );
  return JSON.stringify([projects, outputs.length > 0 ? await writersOf(db, outputs, environment) : []]);
}

export async function readBasis(
  db: Queryable,
  projectIds: number[],
  outputs: string[],
  holdsUntil: number,
  environment = PROD,
): Promise<Basis> {
  const [last] = await db.query<{ id: number | null }>('SELECT max(id) AS id FROM task');
  const subjects = { projectIds, outputs, environment, lastTaskId: last?.id ?? 0 };
  return { ...subjects, holdsUntil, seen: await look(db, subjects) };
}

export async function requireBasis(tx: Tx, basis: Basis): Promise<void> {
  if (tx.now >= basis.holdsUntil || (await look(tx, basis)) !== basis.seen) throw new StalePlan();
}

/** The next midnight or generation of any of these tasks. Either changes what "today" and "tomorrow" cover. */
export function nextTurnOfDay(clocks: GenerationClock[], now: number): number {
  const distinct = new Map(clocks.map((clock) => [`${clock.timezone} ${clock.generateAt}`, clock]));
  return Math.min(
    ...[...distinct.values()].flatMap((clock) => [
      nextMidnight(now, clock.timezone),
      dueFor(horizonAt(now, clock), clock),
    ]),
  );
}
