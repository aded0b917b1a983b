import { CONNECT_TIMEOUT, MAX_EVENT_REFUSALS } from '@daywheel/core/limits';
import { DAY, MINUTE, SECOND } from '@daywheel/core/time/duration';
import { repeat } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';
import type { DueJob, JobKind } from '../../runtime/queue/job-worker';
import { collectEvents, placeCursor } from './collect';
import { type Ending, runEvent, type RunFacts } from './event';
import { type Failure, postEvent, type Receiver } from './post';

/** A server that died while sending loses its claim after this long. */
const CLAIM = CONNECT_TIMEOUT + 5 * SECOND;
/** How long nothing is sent after the receiver was found down, and the first pause of an event that failed. */
const PAUSE = 5 * SECOND;
const LONGEST_PAUSE = 5 * MINUTE;
/** A receiver that has refused so many events in a row counts as down. */
const REFUSALS_IN_A_ROW = 100;
/** A receiver in trouble refuses events at random, so refusals alone do not show that one can never be taken. */
const KEPT_AT_LEAST = DAY;
/** With more events due than this, the sweep hands them out. So a slow receiver's backlog does not fill Redis. */
const MAX_QUEUED = 1000;
const WARN_EVERY = MINUTE;

interface Claimed {
  facts: RunFacts;
  /** Null while the start is to be sent. */
  ending: Ending | null;
  failures: number;
  failedAt: number | null;
  refusals: number;
}

const TAKE = `
  UPDATE open_lineage_run SET due_at = $2::bigint + ${CLAIM} WHERE attempt_id = $1 AND due_at <= $2
  RETURNING facts, CASE WHEN is_start_sent THEN ending END AS ending, failures, failed_at AS "failedAt", refusals`;

const PASS_START = `
  UPDATE open_lineage_run SET is_start_sent = true, due_at = CASE WHEN ending IS NOT NULL THEN 0 END,
    failures = 0, failed_at = NULL, refusals = 0
  WHERE attempt_id = $1 RETURNING due_at AS at`;

const PUT_OFF = `
  UPDATE open_lineage_run SET due_at = $2, failures = failures + 1, failed_at = $3, refusals = $4 WHERE attempt_id = $1`;

/** A job names an attempt, and sends its next event. So a start goes before its end, and no attempt waits for another. */
export class EventSender implements JobKind {
  readonly name = 'open-lineage';
  readonly concurrency = 8;
  readonly sweepEvery = PAUSE;
  private downAt: number | undefined;
  private acceptedAt = -Infinity;
  private warnedAt = -Infinity;
  private refusedInARow = 0;

  constructor(
    private readonly engine: Engine,
    private readonly receiver: Receiver,
  ) {}

  /** Finds new events, and adds their jobs. Returns 0 if there are more to find. */
  async collect(): Promise<number | void> {
    const { ids, hasMore } = await collectEvents(this.engine);
    if (ids.length > 0 && this.downAt === undefined && (await this.pending(MAX_QUEUED)).length < MAX_QUEUED)
      for (const id of ids) this.engine.queue.jobs.add(this.name, id);
    return hasMore ? 0 : undefined;
  }

  async pending(limit: number): Promise<DueJob[]> {
    if (this.isPaused) return [];
    // One event is enough to find out whether the receiver is back.
    return this.engine.query<DueJob>(
      `SELECT attempt_id AS id, /* not null */ due_at AS at FROM open_lineage_run WHERE due_at <= $1
       ORDER BY due_at, attempt_id LIMIT $2`,
      [this.engine.clock.now(), this.downAt === undefined ? limit : 1],
    );
  }

  async run(id: number, stopping: AbortSignal): Promise<number | void> {
    const { engine, receiver } = this;
    const [run] = this.isPaused ? [] : await engine.query<Claimed>(TAKE, [id, engine.clock.now()]);
    if (!run) return undefined;
    const origin = { installation: engine.installation, namespace: receiver.namespace };
    const failure = await postEvent(receiver, runEvent(origin, id, run.facts, run.ending), stopping);
    if (failure) return this.putOff(id, run, failure);
    [this.acceptedAt, this.downAt, this.refusedInARow] = [engine.clock.now(), undefined, 0];
    return this.pass(id, run);
  }

  private get isPaused(): boolean {
    return this.downAt !== undefined && this.engine.clock.now() < this.downAt + PAUSE;
  }

  private async pass(id: number, { ending }: Claimed): Promise<number | undefined> {
    if (!ending)
      return (await this.engine.query<{ at: number | null }>(PASS_START, [id]))[0]?.at ?? undefined;
    await this.engine.query('DELETE FROM open_lineage_run WHERE attempt_id = $1', [id]);
    return undefined;
  }

  private async putOff(id: number, run: Claimed, { cause, isRefusal }: Failure): Promise<number | undefined> {
    const { clock, log } = this.engine;
    const now = clock.now();
    if (!isRefusal || ++this.refusedInARow >= REFUSALS_IN_A_ROW) this.downAt = now;
    else this.downAt = undefined;
    // The event itself is at fault only if the receiver has taken another since this one last failed.
    const isAtFault = this.acceptedAt >= (run.failedAt ?? Infinity);
    const refusals = run.refusals + Number(isRefusal && isAtFault);
    if (refusals >= MAX_EVENT_REFUSALS && now - (run.ending?.at ?? run.facts.startedAt) >= KEPT_AT_LEAST) {
      const { project, task } = run.facts;
      log.error(
        { project, task, attempt: id, cause },
        'the OpenLineage receiver refuses an event, which is dropped',
      );
      return this.pass(id, run);
    }
    const pause = isRefusal || isAtFault ? Math.min(PAUSE * 2 ** run.failures, LONGEST_PAUSE) : 0;
    await this.engine.query(PUT_OFF, [id, now + pause, now, refusals]);
    if (now - this.warnedAt >= WARN_EVERY) {
      this.warnedAt = now;
      log.warn({ cause }, 'an OpenLineage event was not taken, and stays in the database until it is');
    }
    return undefined;
  }
}

/** Has this server take its share of sending events. Call it before any attempt can start. Returns how to stop. */
export async function sendOpenLineage(engine: Engine, receiver: Receiver): Promise<() => Promise<void>> {
  await placeCursor(engine);
  const sender = new EventSender(engine, receiver);
  // On every server that has a receiver, since the leader may have none.
  const collecting = repeat(
    engine,
    { name: sender.name, every: SECOND, run: () => sender.collect() },
    () => true,
  );
  const stopJobs = engine.queue.jobs.work(sender);
  return async () => {
    await Promise.all([collecting.stop(), stopJobs()]);
  };
}
