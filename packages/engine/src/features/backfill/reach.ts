import { hash } from 'node:crypto';
import type { BackfillRequest } from '@daywheel/core/api/backfills';
import { firstIndex } from '@daywheel/core/binary-search';
import { groupBy } from '@daywheel/core/group-by';
import type { MatchRule } from '@daywheel/core/matching/rule';
import type { RangeSet } from '@daywheel/core/schedule/range-set';
import { localDate } from '@daywheel/core/time/zone';
import { type BackfillSlots, mergeSpans, type Span } from './slots';

/** Consecutive slots of one date, in one lane. */
export interface Piece {
  span: Span;
  date: string;
  lane: number;
  count: number;
}

/** A rule, and the slots of its upstream that the backfill reaches. */
export interface Above {
  reach: Reach;
  rule: MatchRule;
}

export const keyOfRule = ({ match, offset }: MatchRule): string => `${match} ${offset}`;

function pieceOf(slots: BackfillSlots, span: Span, lane: number): Piece {
  return { span, lane, date: localDate(span[0], slots.schedule.timezone), count: slots.countIn(span) };
}

type InLane = Pick<Piece, 'span' | 'lane'>;

/** Where spans overlap, the last lane holds. */
function lastLanes(spans: InLane[]): InLane[] {
  if (spans.length < 2) return spans;
  const cuts = [...new Set(spans.flatMap(({ span }) => span))].sort((a, b) => a - b);
  const lanes = cuts.map(() => -1);
  for (const { span, lane } of spans) {
    for (let at = firstIndex(cuts, (cut) => cut >= span[0]); cuts[at]! < span[1]; at++)
      lanes[at] = Math.max(lanes[at]!, lane);
  }
  const merged: InLane[] = [];
  lanes.forEach((lane, at) => {
    if (lane < 0) return;
    if (lane === lanes[at - 1]) merged.at(-1)!.span[1] = cuts[at + 1]!;
    else merged.push({ span: [cuts[at]!, cuts[at + 1]!], lane });
  });
  return merged;
}

/** The slots of a task that a backfill reaches. Tasks that are alike share one, so what follows from it is found once. */
export class Reach {
  readonly count: number;
  /** Equal for reaches with the same slots in the same lanes. */
  readonly key: string;
  private planTimes?: RangeSet;
  private readonly needs = new Map<string, Span[]>();

  constructor(
    readonly slots: BackfillSlots,
    readonly pieces: Piece[],
  ) {
    this.count = pieces.reduce((sum, { count }) => sum + count, 0);
    this.key = hash('sha256', slots.key + pieces.map(({ span, lane }) => `${span.join()},${lane}`).join());
  }

  /** Each date of the backfilled task has a lane. `allow` may refuse so many slots. */
  static ofRoot(
    slots: BackfillSlots,
    spans: Span[],
    order: BackfillRequest['order'],
    allow: (count: number) => void,
  ): Reach {
    const pieces: Piece[] = [];
    let count = 0;
    for (const span of slots.within(spans)) {
      pieces.push(pieceOf(slots, span, 0));
      allow((count += pieces.at(-1)!.count));
    }
    const days = groupBy(pieces, ({ date }) => date);
    (order === 'newest' ? days.toReversed() : days).forEach((day, lane) => {
      for (const piece of day) piece.lane = lane;
    });
    return new Reach(slots, pieces);
  }

  /** The slots that are due and depend on one that is reached. A slot's lane is the last among those that it waits for. */
  static below(slots: BackfillSlots, above: Above[], now: number, allow: (count: number) => void): Reach {
    const near = above.flatMap(({ reach, rule }) => slots.spansBelow(reach.slots, reach.spans, rule));
    const due = mergeSpans(near).map(([from, to]): Span => [from, Math.min(to, now + 1)]);
    const pieces: Piece[] = [];
    let count = 0;
    for (const day of slots.within(due)) {
      const waiting = above.flatMap(({ reach, rule }) => reach.waitingIn(day, slots, rule));
      for (const { span, lane } of lastLanes(waiting)) {
        const piece = pieceOf(slots, span, lane);
        if (piece.count > 0) pieces.push(piece);
        allow((count += piece.count));
      }
    }
    return new Reach(slots, pieces);
  }

  get times(): RangeSet {
    return (this.planTimes ??= this.slots.planTimesIn(this.spans));
  }

  /** Only the slots that are run at one of these times. */
  keep(times: RangeSet): Reach {
    const { slots } = this;
    return new Reach(
      slots,
      this.pieces.flatMap(({ span, lane }) =>
        slots.keep(span, times).map((part) => pieceOf(slots, part, lane)),
      ),
    );
  }

  /** The slots of the upstream that these depend on. */
  needsOf(upstream: BackfillSlots, rule: MatchRule): Span[] {
    const key = `${keyOfRule(rule)} ${upstream.key}`;
    if (!this.needs.has(key)) this.needs.set(key, this.findNeeds(upstream, rule));
    return this.needs.get(key)!;
  }

  private get spans(): Span[] {
    return this.pieces.map(({ span }) => span);
  }

  private findNeeds(upstream: BackfillSlots, rule: MatchRule): Span[] {
    if (this.slots.follows(upstream, rule)) return mergeSpans(this.spans);
    const needs: Span[] = [];
    for (const { span } of this.pieces) {
      for (const [, awaited] of this.slots.matchAll(span, upstream, rule)) {
        const last = needs.at(-1);
        if (last && awaited[0] >= last[0] && !upstream.hasAnyIn([last[1], awaited[0]]))
          last[1] = Math.max(last[1], awaited[1]);
        else needs.push(awaited);
      }
    }
    return mergeSpans(needs);
  }

  /** The parts of a downstream's day that depend on one of these slots. */
  waitingIn(day: Span, downstream: BackfillSlots, rule: MatchRule): InLane[] {
    if (downstream.follows(this.slots, rule)) return this.partsIn(day);
    return [...downstream.matchAll(day, this.slots, rule)]
      .map(([span, awaited]) => ({
        span,
        lane: this.partsIn(awaited).reduce((last, { lane }) => Math.max(last, lane), -1),
      }))
      .filter(({ lane }) => lane >= 0);
  }

  private partsIn([from, to]: Span): InLane[] {
    const { pieces } = this;
    return pieces
      .slice(
        firstIndex(pieces, ({ span }) => span[1] > from),
        firstIndex(pieces, ({ span }) => span[0] >= to),
      )
      .map(({ span, lane }): InLane => ({ span: [Math.max(span[0], from), Math.min(span[1], to)], lane }))
      .filter(({ span }) => this.slots.hasAnyIn(span));
  }
}
