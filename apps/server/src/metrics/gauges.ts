import { ALERT_KINDS } from '@daywheel/core/api/alerts';
import { SECOND } from '@daywheel/core/time/duration';
import { logStoreFailingSince } from '@daywheel/engine/features/log-store/jobs';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { listPools } from '@daywheel/engine/scheduling/dispatch/pools';
import { Gauge, Registry } from 'prom-client';

/** Anyone who can publish can name a pool, so only the largest get a label. */
const MAX_POOLS = 100;

const secondsSince = (time: string): string => `greatest($1::bigint - ${time}, 0)::float / ${SECOND}`;

/** Each gauge's help and its query, in which $1 is now. */
const TOTALS: Record<string, [help: string, sql: string]> = {
  timer_lag_seconds: [
    'How long the oldest timer is overdue',
    `SELECT ${secondsSince('min(due_at)')} FROM instance`,
  ],
  queue_age_seconds: [
    'How long the oldest queued instance has been queued',
    `SELECT ${secondsSince('min(changed_at)')} FROM instance WHERE state = 'queued'`,
  ],
  generation_lag_seconds: [
    'How long the oldest generation is overdue',
    `SELECT ${secondsSince('min(generate_due_at)')} FROM task`,
  ],
  generation_due_tasks: [
    'Tasks that are due to be generated',
    'SELECT count(*) FROM task WHERE generate_due_at <= $1',
  ],
  deliveries_pending: [
    'Deliveries of alerts still to be made',
    'SELECT count(*) FROM delivery WHERE delivered_at IS NULL',
  ],
  channels_failing: [
    'Channels whose last delivery failed',
    'SELECT count(*) FROM channel WHERE error IS NOT NULL',
  ],
  openlineage_pending: [
    'Attempts with an OpenLineage event that is ready and not yet taken',
    'SELECT count(*) FROM open_lineage_run WHERE due_at IS NOT NULL',
  ],
  leaders: [
    '1 while some server runs the scheduler',
    'SELECT count(*) FROM installation WHERE leader_until > now()',
  ],
};

const TOTALS_SQL = `SELECT ${Object.entries(TOTALS)
  .map(([name, [, sql]]) => `(${sql}) AS ${name}`)
  .join(', ')}`;

const OF_POOLS = {
  queued: 'Instances that wait for a slot',
  running: 'Attempts under way',
  workers: 'Workers that are online',
  capacity: 'Slots of the workers that are online',
} as const;

export async function readGauges(engine: Engine, environment: string): Promise<Registry> {
  const [[totals], pools, alerts, failingSince] = await Promise.all([
    engine.query<Record<string, number>>(TOTALS_SQL, [engine.clock.now()]),
    listPools(engine),
    engine.query<{ kind: string; count: number }>(
      `SELECT kind, count(*) FROM alert
       WHERE closed_at IS NULL AND project_id IN (SELECT id FROM project WHERE environment = $1) GROUP BY kind`,
      [environment],
    ),
    logStoreFailingSince(engine),
  ]);
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `daywheel_${name}`, help, labelNames, registers: [registry] });

  for (const [name, [help]] of Object.entries(TOTALS)) gauge(name, help).set(totals![name]!);

  gauge('log_store_failing_seconds', 'How long some log has failed to reach or leave the log store').set(
    failingSince === null ? 0 : (engine.clock.now() - failingSince) / SECOND,
  );

  const largest = pools.sort((a, b) => b.capacity + b.queued - a.capacity - a.queued).slice(0, MAX_POOLS);
  for (const field of Object.keys(OF_POOLS) as (keyof typeof OF_POOLS)[]) {
    const ofPools = gauge(`pool_${field}`, OF_POOLS[field], 'pool');
    for (const pool of largest) ofPools.set({ pool: pool.name }, pool[field]);
  }

  const open = gauge('alerts_open', 'Alerts that are open', 'kind');
  for (const kind of ALERT_KINDS) open.set({ kind }, alerts.find((row) => row.kind === kind)?.count ?? 0);
  return registry;
}
