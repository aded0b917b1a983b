import { hasEnded, type InstanceState } from '@daywheel/core/lifecycle/states';
import { FROM_TREE } from '@daywheel/engine/features/steps/list';
import type { LogSource } from '@daywheel/engine/runtime/logs/read';
import { attemptLog, pause } from './attempt-log';

interface Attempt {
  id: number;
  number: number;
  /** Null for the instance's own. */
  step: string | null;
}

// The attempts of an instance and of the steps under it: the latest of each, or with $2 all that came after that one.
const ATTEMPTS = `
  SELECT a.id, a.number, part.step
  FROM (SELECT $1::bigint AS id, NULL AS step UNION ALL SELECT s.id, s.name ${FROM_TREE}) part
  JOIN instance i USING (id) JOIN attempt a ON a.instance_id = i.id
  WHERE CASE WHEN $2::bigint IS NULL THEN a.number = i.attempts ELSE a.id > $2 END ORDER BY a.id`;

/** The latest attempt's log, then those of any steps as they started. With `following`, also all that come. */
export async function* instanceLog(
  db: LogSource,
  instanceId: number,
  following?: AbortSignal,
): AsyncGenerator<string> {
  let last: number | null = null;
  let isMidLine = false;
  while (!following?.aborted) {
    const [instance] = await db.query<{ state: InstanceState }>('SELECT state FROM instance WHERE id = $1', [
      instanceId,
    ]);
    const attempts: Attempt[] = await db.query<Attempt>(ATTEMPTS, [instanceId, last]);
    for (const attempt of attempts) {
      let heading = headingOf(attempt, last !== null && last > 0);
      for await (const text of attemptLog(db, attempt.id, following)) {
        if (heading) yield `${isMidLine ? '\n' : ''}--- ${heading} ---\n`;
        yield text;
        heading = null;
        isMidLine = !text.endsWith('\n');
      }
    }
    if (!following || !instance || hasEnded(instance.state)) return;
    last = attempts.at(-1)?.id ?? last ?? 0;
    if (attempts.length === 0) await pause();
  }
}

function headingOf({ step, number }: Attempt, followsAnother: boolean): string | null {
  if (step !== null) return number > 1 ? `${step}, attempt ${number}` : step;
  return followsAnother ? `attempt ${number}` : null;
}
