import type { CheckResult } from '@daywheel/core/checks/result';
import { columns, type Queryable } from '../../database/connection';
import { runOrSelfOf } from '../../lifecycle/reads/run-or-self';
import type { Engine } from '../../runtime/engine';

const RUN = runOrSelfOf('$1::bigint');

// A repeat of the same call changes no row. A step that runs again, in the same attempt of its run, replaces them.
const STORE = `INSERT INTO check_result AS r (instance_id, plan_time, reported_by, task_id, attempt, is_draft,
    name, severity, outcome, value, expected, message, offending, position)
  SELECT i.id, i.plan_time, $2, i.task_id, i.attempts, v.is_draft, given.*
  FROM instance i JOIN version v ON v.id = i.version_id,
    unnest($3::text[], $4::text[], $5::text[], $6::text[], $7::text[], $8::text[], $9::jsonb[]) WITH ORDINALITY given
  WHERE i.id = ${RUN}
  ON CONFLICT (instance_id, attempt, position) DO UPDATE SET reported_by = $2, outcome = excluded.outcome,
    value = excluded.value, expected = excluded.expected, message = excluded.message, offending = excluded.offending
    WHERE r.reported_by <> $2
  RETURNING instance_id AS id`;

/** Keeps an attempt's results. Only a warning takes a turn of the writer, to be stored with its alert. */
export async function recordChecks(
  engine: Engine,
  { instanceId, attemptId }: { instanceId: number; attemptId: number },
  results: CheckResult[],
): Promise<void> {
  const store = (db: Queryable): Promise<{ id: number }[]> =>
    db.query(STORE, [
      instanceId,
      attemptId,
      ...columns(results, 'name', 'severity', 'outcome', 'value', 'expected', 'message', 'offending'),
    ]);
  const warning = results.filter(({ severity }) => severity === 'warn');
  const warned = warning.filter(({ outcome }) => outcome !== 'passed');
  if (warned.length === 0) {
    await store(engine);
    // An earlier warning may have been put right.
    if (warning.length > 0) engine.signals.send('duties');
    return;
  }
  await engine.transact(async (tx) => {
    const [run] = await store(tx);
    if (run) for (const reaction of tx.reactions) await reaction.onChecksWarned?.(tx, run.id, warned);
  });
}

/**
 * What these checks measured in the task's latest earlier success. So a bad day is no yardstick for the next, unless
 * someone has marked it as succeeded.
 */
export function previousMeasures(
  db: Queryable,
  instanceId: number,
  names: string[],
): Promise<{ name: string; value: string }[]> {
  return db.query(
    `SELECT /* not null */ asked.name, /* not null */ last.value FROM instance me, unnest($2::text[]) AS asked (name), LATERAL (
       SELECT value FROM check_result r
       WHERE task_id = me.task_id AND name = asked.name AND plan_time < me.plan_time AND NOT is_draft
         AND value IS NOT NULL AND outcome <> 'broken'
         AND (SELECT state = 'succeeded' AND attempts = r.attempt FROM instance WHERE id = r.instance_id)
       ORDER BY plan_time DESC, reported_by DESC LIMIT 1
     ) last WHERE me.id = ${RUN}`,
    [instanceId, names],
  );
}
