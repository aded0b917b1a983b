import { ATTEMPT_FAILURES } from '@daywheel/core/lifecycle/states';
import { SECOND } from '@daywheel/core/time/duration';
import type { Queryable } from '@daywheel/engine/database/connection';
import { Counter, Histogram, Registry } from 'prom-client';

/** If more than this many have started since the last scrape, the earlier ones go uncounted. */
const MAX_CATCH_UP = 200_000;
const OUTCOMES = ['succeeded', ...ATTEMPT_FAILURES];
const BUCKETS = [0.1, 1, 10, 60, 300, 900, 3600, 14_400];

interface Seen {
  id: number;
  /** Null while it runs. */
  duration: number | null;
  outcome: string;
  isHere: boolean;
  /** Only for the first attempt of a scheduled instance. */
  lateness: number | null;
}

/** Attempts get their ids under the lock, so none can turn up behind the newest that was seen. */
const SINCE = `
  SELECT a.id, a.ended_at - a.started_at AS duration, coalesce(a.reason, 'succeeded') AS outcome,
    (a.project_id IN (SELECT id FROM project WHERE environment = $3)) IS TRUE AS "isHere",
    (SELECT a.started_at - plan_time FROM task_instance
     WHERE id = a.instance_id AND a.number = 1 AND kind = 'scheduled') AS lateness
  FROM attempt a
  WHERE a.id = ANY($2::bigint[])
    OR a.id BETWEEN greatest($1::bigint, (SELECT max(id) FROM attempt) - ${MAX_CATCH_UP}) + 1 AND (SELECT max(id) FROM attempt)
  ORDER BY a.id`;

const START = `SELECT coalesce((SELECT max(id) FROM attempt), 0) AS newest,
  to_json(ARRAY(SELECT id FROM attempt WHERE ended_at IS NULL)) AS running`;

interface Cursor {
  newest: number;
  running: number[];
}

/** Counts the attempts of one environment, from this process's first scrape on. */
export class AttemptMetrics {
  readonly registry = new Registry();
  private readonly outcomes = new Counter({
    name: 'daywheel_attempts_total',
    help: 'Attempts that ended',
    labelNames: ['outcome'],
    registers: [this.registry],
  });
  private readonly durations = this.histogram('attempt_duration', 'How long attempts ran');
  private readonly lateness = this.histogram(
    'start_lateness',
    'From the plan time of a scheduled instance to its start',
  );
  private cursor: Cursor | undefined;

  constructor() {
    for (const outcome of OUTCOMES) this.outcomes.inc({ outcome }, 0);
  }

  async catchUp(db: Queryable, environment: string): Promise<void> {
    this.cursor ??= (await db.query<Cursor>(START))[0]!;
    const { newest, running } = this.cursor;
    const attempts = await db.query<Seen>(SINCE, [newest, running, environment]);
    for (const { id, duration, outcome, lateness } of attempts.filter(({ isHere }) => isHere)) {
      if (id > newest && lateness !== null) this.lateness.observe(lateness / SECOND);
      if (duration === null) continue;
      this.outcomes.inc({ outcome });
      this.durations.observe(duration / SECOND);
    }
    this.cursor = {
      newest: Math.max(newest, attempts.at(-1)?.id ?? 0),
      running: attempts.filter(({ duration }) => duration === null).map(({ id }) => id),
    };
  }

  private histogram(name: string, help: string): Histogram {
    return new Histogram({
      name: `daywheel_${name}_seconds`,
      help,
      buckets: BUCKETS,
      registers: [this.registry],
    });
  }
}
