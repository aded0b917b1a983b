import type { Queryable } from '../../database/connection';
import type { ChangeRequest, Plan } from './kind';

// Changes that concern the same tasks take turns. One that planned before another had ended is planned again.

/** What a change may not share with another. Sets of tasks are written as PostgreSQL's multiranges. */
export interface Concerns {
  frozen: string;
  concerned: string;
  keys: string[];
}

/** Tasks that were pushed together have ids in a row, so a large set is usually a few ranges. */
export function rangesOf(ids: number[]): string {
  const ranges: [first: number, last: number][] = [];
  for (const id of Int32Array.from(ids).sort()) {
    const last = ranges.at(-1);
    if (last && id <= last[1] + 1) last[1] = id;
    else ranges.push([id, id]);
  }
  return `{${ranges.map((range) => `[${range.join()}]`).join()}}`;
}

export function concernsOf(plan: Plan<unknown, unknown, unknown>): Concerns {
  const { taskIds, assumedTaskIds = [], keys = [] } = plan;
  return { frozen: rangesOf(taskIds), concerned: rangesOf(taskIds.concat(assumedTaskIds)), keys };
}

/** The change has been decided, and has not ended. */
export const UNDER_WAY = "state IN ('carrying_out', 'thawing')";
export const UNDECIDED = "state IN ('planning', 'waiting')";

/** Another change comes first. `concerns` is absent if the plan did not get that far. */
export class NotItsTurn extends Error {
  constructor(
    readonly otherId: number,
    readonly concerns?: Concerns,
  ) {
    super();
  }
}

/** The turn of the last change that has ended. */
export async function lastTurn(db: Queryable): Promise<number> {
  const [last] = await db.query<{ turn: number | null }>('SELECT max(ended_turn) AS turn FROM change');
  return last?.turn ?? 0;
}

interface Place {
  /** Changes that ended after this turn count too, since the plan has not seen them. */
  seenTurn?: number;
  /** An undecided change with a lower id goes first if it has had to wait before. So none waits for ever. */
  ownId?: number;
}

export async function requireTurn(db: Queryable, concerns: Concerns, place: Place): Promise<void> {
  const [other] = await db.query<{ id: number }>(
    `SELECT id FROM change WHERE (concerned && $1::text::int4multirange OR keys && $2::text[]) AND (ended_turn > $3
       OR ended_turn IS NULL AND (${UNDER_WAY} OR ${UNDECIDED} AND reserved AND id < $4 AND alive_until > now()))
     ORDER BY ended_turn IS NULL DESC, id DESC LIMIT 1`,
    [concerns.concerned, concerns.keys, place.seenTurn ?? Number.MAX_SAFE_INTEGER, place.ownId ?? 0],
  );
  if (other) throw new NotItsTurn(other.id, concerns);
}

/** A refusal may only be due to a change that is half done. Without a project, any in the environment may be the cause. */
export async function requireNoneUnderWay(db: Queryable, { projectId, actor }: ChangeRequest): Promise<void> {
  const [other] = await db.query<{ id: number }>(
    `SELECT id FROM change WHERE ended_turn IS NULL AND ${UNDER_WAY} AND failures = 0
       AND (project_id = $1) IS NOT FALSE AND environment = $2 LIMIT 1`,
    [projectId, actor.environment],
  );
  if (other) throw new NotItsTurn(other.id);
}
