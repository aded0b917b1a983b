import { createHash } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { isLongInteger } from '@daywheel/core/exact-number';
import { parseJson } from '@daywheel/core/json';
import { KILL_GRACE } from '@daywheel/core/limits';
import { msg, sentences, verbatim } from '@daywheel/core/messages/message';
import { KnownError } from '@daywheel/core/refusal';
import { SECOND } from '@daywheel/core/time/duration';
import { causeOf } from '@daywheel/core/error-cause';
import { z } from 'zod';
import type { Attempt } from '../../attempt';
import { LONGEST_ANSWER_BYTES, type TreasureDataApi } from './api';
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
  debug: z.object({ cmdout: z.string().nullish(), stderr: z.string().nullish() }).nullish(),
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
  const issued = await api.call(['job', 'issue', options.engine, database], {
    fields,
    allow: 409,
    isJson: true,
  });
  const id = issuedSchema.parse(JSON.parse(issued.text));
  attempt.log.line(`Treasure Data job ${id}, on ${options.engine}.`);

  const job = await awaitEnd(api, attempt, id);
  if (job.status !== 'success') {
    if (job.debug?.cmdout) attempt.log.line(job.debug.cmdout);
    throw new KnownError(
      sentences(
        msg('td_job_ended', { job: id, status: job.status }),
        job.debug?.stderr ? verbatim(job.debug.stderr.trimEnd()) : null,
      ),
    );
  }
  const columns = z
    .array(z.tuple([z.string()], z.unknown()))
    .parse(JSON.parse(job.hive_result_schema || '[]'))
    .map(([name]) => name);
  const rows = keepRows > 0 ? await readRows(api, id, keepRows) : [];
  const count = Math.max(job.num_records ?? 0, rows.length);
  attempt.log.line(`Job ${id} gave ${count} rows.`);
  return { jobId: id, columns, count, rows: rows.slice(0, keepRows) };
}

/**
 * Treasure Data makes one job for each key. The attempt after a lost worker's uses the same key, and so resumes
 * its job.
 */
async function domainKey(attempt: Attempt, sql: string): Promise<string> {
  const earlier = await attempt.ask('earlierAttempts', {});
  return createHash('sha256')
    .update([attempt.installation, attempt.claim.instanceId, earlier, sql].join(' '))
    .digest('hex')
    .slice(0, 32);
}

async function awaitEnd(api: TreasureDataApi, { signal, log }: Attempt, id: string): Promise<Job> {
  const look = async (what: string): Promise<Job> =>
    jobSchema.parse(JSON.parse((await api.call(['job', what, id], { isJson: true })).text));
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

/** Reads one row more than is kept, which shows a result that is too long even if the job gives no count. */
async function readRows(api: TreasureDataApi, id: string, keepRows: number): Promise<unknown[][]> {
  const { status, text, size } = await api.call(['job', 'result', id], { query: '?format=json', allow: 404 });
  // An INSERT or a CREATE has no result.
  if (status === 404) return [];
  // Each line is a JSON array. The last line of an answer that was cut is not whole.
  const isCut = size > LONGEST_ANSWER_BYTES;
  const whole = isCut ? text.slice(0, text.lastIndexOf('\n') + 1) : text;
  const lines = whole.split('\n', keepRows + 1).filter(Boolean);
  if (isCut && lines.length < keepRows) throw new KnownError(msg('td_result_too_large', { job: id }));
  return lines.map((line) => parseJson(line, isLongInteger) as unknown[]);
}
