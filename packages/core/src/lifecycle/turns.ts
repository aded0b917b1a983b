/** The instances in a pool that differ only in their plan times. */
export interface Queue {
  projectId: number;
  isBackfill: boolean;
  priority: number;
}

/** What a pool remembers of the places that it has given out. */
export interface TurnHistory {
  /** Projects, with the one that had the latest turn last. */
  recent: number[];
  /** The same, for the turns of their backfills. */
  recentBackfills: number[];
  sinceBackfillTurn: number;
}

const BACKFILLS_EVERY = 10;

const NO_HISTORY: TurnHistory = { recent: [], recentBackfills: [], sinceBackfillTurn: 0 };

const positionsOf = (ids: number[]): Map<number, number> =>
  new Map(ids.map((id, at) => [id, at - ids.length]));
const inOrder = (turns: Map<number, number>): number[] =>
  [...turns].sort((a, b) => a[1] - b[1]).map(([id]) => id);

/** All the copies of a project are also counted together, under this id. */
const allCopiesOf = (original: number): number => -original;

/**
 * Says whose turn it is in a pool, for dispatch and for the forecast. A free place goes to the highest priority, then
 * to the project that holds the fewest places, then to the one whose last turn is longest ago. Backfills wait behind
 * all other work, except for every tenth place.
 *
 * A project's copies in other environments get what its original leaves of one share. So they add nothing to that
 * share, and take nothing from the original. `originals` gives the original of each copy.
 */
export class Turns {
  private readonly held: Map<number, number>;
  private readonly lastTurn: Map<number, number>;
  private readonly lastBackfillTurn: Map<number, number>;
  private given: number;

  constructor(
    private readonly originals: ReadonlyMap<number, number> = new Map(),
    held: Iterable<[projectId: number, places: number]> = [],
    history = NO_HISTORY,
  ) {
    this.held = new Map();
    for (const [projectId, places] of held) this.hold(projectId, places);
    this.lastTurn = positionsOf(history.recent);
    this.lastBackfillTurn = positionsOf(history.recentBackfills);
    this.given = history.sinceBackfillTurn;
  }

  get history(): TurnHistory {
    return {
      recent: inOrder(this.lastTurn),
      recentBackfills: inOrder(this.lastBackfillTurn),
      sinceBackfillTurn: this.given % BACKFILLS_EVERY,
    };
  }

  copy(): Turns {
    return new Turns(
      this.originals,
      [...this.held].filter(([id]) => id > 0),
      this.history,
    );
  }

  next<Q extends Queue>(queues: Iterable<Q>, mayStart: (queue: Q) => boolean): Q | undefined {
    let best: Q | undefined;
    for (const queue of queues) if ((!best || this.compare(queue, best) < 0) && mayStart(queue)) best = queue;
    return best;
  }

  /** Notes that the queue has had its turn. `hold` counts the place that it took. */
  give(queue: Queue): void {
    const original = this.originalOf(queue.projectId);
    if (original) this.turnsOf(queue).set(allCopiesOf(original), this.given);
    this.turnsOf(queue).set(queue.projectId, this.given++);
  }

  hold(projectId: number, change: number): void {
    const original = this.originalOf(projectId);
    if (original) this.held.set(allCopiesOf(original), this.heldBy(allCopiesOf(original)) + change);
    this.held.set(projectId, this.heldBy(projectId) + change);
  }

  private compare(a: Queue, b: Queue): number {
    const isBackfillTurn = (this.given + 1) % BACKFILLS_EVERY === 0;
    if (a.isBackfill !== b.isBackfill) return a.isBackfill === isBackfillTurn ? -1 : 1;
    // Backfills share their own turn evenly, or that of a project with much other work would never get it.
    const weightOfHeld = isBackfillTurn && a.isBackfill ? 0 : 1;
    return (
      b.priority - a.priority ||
      weightOfHeld * (this.shareUsedBy(a) - this.shareUsedBy(b)) ||
      this.turnOfShare(a) - this.turnOfShare(b) ||
      this.isCopy(a) - this.isCopy(b) ||
      weightOfHeld * (this.heldBy(a.projectId) - this.heldBy(b.projectId)) ||
      this.turnOf(a) - this.turnOf(b) ||
      a.projectId - b.projectId
    );
  }

  private originalOf(projectId: number): number | undefined {
    const original = this.originals.get(projectId);
    return original === projectId ? undefined : original;
  }

  private isCopy({ projectId }: Queue): number {
    return this.originalOf(projectId) ? 1 : 0;
  }

  private shareUsedBy({ projectId }: Queue): number {
    const original = this.originalOf(projectId);
    return original ? this.heldBy(original) + this.heldBy(allCopiesOf(original)) : this.heldBy(projectId);
  }

  private turnOfShare(queue: Queue): number {
    const original = this.originalOf(queue.projectId);
    if (!original) return this.turnOf(queue);
    return Math.max(this.turnOf(queue, original), this.turnOf(queue, allCopiesOf(original)));
  }

  private heldBy(projectId: number): number {
    return this.held.get(projectId) ?? 0;
  }

  private turnsOf({ isBackfill }: Queue): Map<number, number> {
    return isBackfill ? this.lastBackfillTurn : this.lastTurn;
  }

  private turnOf(queue: Queue, id = queue.projectId): number {
    return this.turnsOf(queue).get(id) ?? Number.MIN_SAFE_INTEGER;
  }
}
