import { idsOf } from '@daywheel/core/ids-of';
import { SECOND } from '@daywheel/core/time/duration';
import type { ProbeResult } from '@daywheel/protocol/probe';
import { chunk } from 'es-toolkit';
import { columns } from '../../database/connection';
import { reconsider } from '../../lifecycle/transitions/settle';
import { transactInBackground } from '../../runtime/background';
import type { Engine } from '../../runtime/engine';

/** The writer ends this many waits in about 50 ms. */
const PER_TURN = 250;

/** Due times are rounded down a little, so that waits which began apart come to share a batch. */
const NEXT_DUE = `$1 + w.every - ($1 + w.every) % least(w.every / 10, ${5 * SECOND})`;

/** A file that its batch did not get to may hang, so it is probed by itself until that has worked. */
const IS_BATCHED = `CASE WHEN r.outcome = 'unanswered' THEN false WHEN w.is_batched THEN true WHEN r.outcome = 'broken' THEN false ELSE (
  SELECT v.definition->'wait_for' ? 'file' FROM instance i JOIN version v ON v.id = i.version_id WHERE i.id = w.instance_id) END`;

const ifAnswered = (column: string, value: string): string =>
  `${column} = CASE WHEN r.outcome = 'unanswered' THEN w.${column} ELSE ${value} END`;

// A result counts only if its probe is still the wait's own. Whatever the writer does to a wait disowns its probe.
const record = (locking: string): string => `WITH held AS (
    SELECT r.*, (own.answer = r.answer AND $1 > own.probed_at + own.every / 2) IS NOT TRUE AS is_news FROM unnest($3::bigint[], $4::bigint[], $5::text[], $6::text[], $7::text[]) AS r (id, probe_id, outcome, target, answer),
      LATERAL (SELECT answer, probed_at, every FROM wait WHERE instance_id = r.id AND probe_id = r.probe_id AND worker_id = $2 ${locking}) own
  )
  UPDATE wait w SET worker_id = NULL, is_batched = ${IS_BATCHED},
    state = CASE WHEN r.outcome = 'met' THEN 'met' ELSE 'probing' END,
    due_at = CASE r.outcome WHEN 'met' THEN NULL WHEN 'unanswered' THEN $1::bigint ELSE ${NEXT_DUE} END,
    ${ifAnswered('probed_at', '$1')}, ${ifAnswered('outcome', 'r.outcome')},
    ${ifAnswered('target', 'r.target')}, ${ifAnswered('answer', 'r.answer')}
  FROM held r WHERE w.instance_id = r.id AND w.instance_id = ANY($3::bigint[]) RETURNING w.instance_id AS id, r.is_news AS "isNews"`;

interface Recorded {
  id: number;
  /** Its answer has changed, or someone has asked for it ahead of time. */
  isNews: boolean;
}

const AS_WRITER = record('FOR UPDATE');
const BESIDE_WRITER = record('FOR UPDATE SKIP LOCKED');

const valuesOf = (results: ProbeResult[]): unknown[][] =>
  columns(results, 'instanceId', 'probeId', 'outcome', 'target', 'answer');

/** Only data that has arrived takes a turn of the writer. */
export async function recordProbes(engine: Engine, workerId: number, results: ProbeResult[]): Promise<void> {
  const met = results.filter(({ outcome }) => outcome === 'met');
  const others = results.filter(({ outcome }) => outcome !== 'met');
  for (const some of chunk(met, PER_TURN)) {
    await transactInBackground(engine, async (tx) => {
      const ended = await tx.query<Recorded>(AS_WRITER, [tx.now, workerId, ...valuesOf(some)]);
      await reconsider(tx, idsOf(ended), { cause: 'data' });
      tx.signals.add('changed');
    });
  }
  if (others.length === 0) return;
  const recorded = await engine.query<Recorded>(BESIDE_WRITER, [
    engine.clock.now(),
    workerId,
    ...valuesOf(others),
  ]);
  // The signal has every open screen read again, and the forecast made again.
  if (recorded.some(({ isNews }) => isNews)) engine.signals.send('changed');
}
