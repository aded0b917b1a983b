import { createHash } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { KILL_GRACE } from '@daywheel/core/limits';
import { SECOND } from '@daywheel/core/time/duration';
import { causeOf } from '@daywheel/engine/credentials/cause';
import { z } from 'zod';
import type { Attempt } from '../../attempt';
import type { TreasureDataApi } from './api';
import type { Query, QueryResult } from './warehouse';

const FIRST_LOOK = 100;
const LONGEST_LOOK = 10 * SECOND;
const ENDS = ['success', 'error', 'killed'];

const jobId = z.union([z.string(), z.number()]).transform(String);
const issuedSchema = z.union([
  z.object({ job_id: jobId }).transform(({ job_id }) => job_id),
  z
    .object({ details: z.object({ conflicts_with: jobId }) })
    .transform(({ details }) => details.conflicts_with),
]);
const jobSchema = z.object({
  status: z.string(),
  num_records: z.number().nullish(),
  hive_result_schema: z.string().nullish(),
  debug: z.object({ stderr: z.string().nullish() }).nullish(),
});
type Job = z.output<typeof jobSchema>;

/** Issues a query as a job, and waits for its end. A kill or a timeout kills the job. */
export async function runJob(
  api: TreasureDataApi,
  attempt: Attempt,
  database: string,
  { sql, options, keepRows }: Query,
): Promise<QueryResult> {
  const isHive = options.engine === 'hive';
  const fields = {
    query: sql,
    priority: options.priority,
    retry_limit: options.job_retry,
    pool_name: isHive ? options.hive_pool_name : options.presto_pool_name,
    engine_version: (isHive && options.hive_engine_version) || options.engine_version,
    scheduled_time: Math.floor(attempt.claim.sessionTime / SECOND),
    domain_key: await domainKey(attempt, sql),
  };
  const issued = await api.call(['job', 'issue', options.engine, database], { fields, allow: 409 });
  const id = issuedSchema.parse(JSON.parse(issued.body));
  attempt.log.line(`Treasure Data job ${id}, on ${options.engine}.`);

  const job = await awaitEnd(api, attempt, id);
  if (job.status !== 'success')
    throw new Error(`Job ${id} ended as "${job.status}". ${job.debug?.stderr ?? ''}`.trim());
  const columns = z
    .array(z.array(z.string()))
    .parse(JSON.parse(job.hive_result_schema || '[]'))
    .map(([name = '']) => name);
  const count = job.num_records ?? 0;
  attempt.log.line(`Job ${id} gave ${count} rows.`);
  return { jobId: id, columns, count, rows: keepRows > 0 ? await readRows(api, id, keepRows) : [] };
}

/** One key makes one job. The attempt that follows a lost worker's has the same key, and so picks its job up. */
async function domainKey({ engine, claim }: Attempt, sql: string): Promise<string> {
  const [earlier] = await engine.query<{ count: number }>(
    "SELECT count(*) FROM attempt WHERE instance_id = $1 AND number < $2 AND reason IS DISTINCT FROM 'worker_lost'",
    [claim.instanceId, claim.number],
  );
  return createHash('sha256')
    .update([engine.installation, claim.instanceId, earlier?.count, sql].join(' '))
    .digest('hex')
    .slice(0, 32);
}

async function awaitEnd(api: TreasureDataApi, { signal, log }: Attempt, id: string): Promise<Job> {
  const look = async (what: string): Promise<Job> =>
    jobSchema.parse(JSON.parse((await api.call(['job', what, id])).body));
  try {
    for (
      let pause = FIRST_LOOK;
      !ENDS.includes((await look('status')).status);
      pause = Math.min(pause * 2, LONGEST_LOOK)
    ) {
      await delay(pause, undefined, { signal });
    }
    return await look('show');
  } catch (error) {
    const isHandedOn = (signal.reason as { reason?: string } | undefined)?.reason === 'worker_lost';
    if (isHandedOn) throw error;
    await api
      .call(['job', 'kill', id], { fields: {}, signal: AbortSignal.timeout(KILL_GRACE) })
      .catch((cause: unknown) => log.line(`[daywheel] Job ${id} may still be running: ${causeOf(cause)}`));
    throw error;
  }
}

/** The result has one JSON array on each line. */
async function readRows(api: TreasureDataApi, id: string, keepRows: number): Promise<unknown[][]> {
  const { body, size } = await api.call(['job', 'result', id], { query: '?format=json' });
  const lines = body.split('\n', keepRows + 1);
  if (size > Buffer.byteLength(body) && lines.length <= keepRows)
    throw new Error(`The result of job ${id} is too large to use.`);
  return lines
    .slice(0, keepRows)
    .filter(Boolean)
    .map((line) => JSON.parse(quoteLongIntegers(line)) as unknown[]);
}

/** A bigint would lose digits as a number. */
function quoteLongIntegers(json: string): string {
  return json.replace(/"(?:\\.|[^"\\])*"|[\d.eE+-]+/g, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token,
  );
}
