import { openRequest } from '@daywheel/connectors/http/open-request';
import { serverWithKey, TD_CONNECTION, type TreasureDataServer } from '@daywheel/connectors/treasure-data';
import { CONNECT_TIMEOUT } from '@daywheel/core/limits';
import { HOUR, SECOND } from '@daywheel/core/time/duration';
import { openConnection } from '../../runtime/credentials/connections';
import { openSecrets } from '../../runtime/credentials/secrets';
import { listCredentials } from '../../runtime/credentials/store';
import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';

const TRY_FOR = HOUR;
/** A worker's word sends the server nowhere else. */
const SERVICE = /^https:\/\/[\w.-]+\.treasuredata\.(com|co\.jp)\/?$/;

interface Abandoned {
  stepId: number;
  projectId: number;
  job: string;
  endpoint: string | null;
  endedAt: number;
}

// It is counted before the kill, so that a rerun starts a job of its own.
const ABANDON = `UPDATE step s SET abandoned_jobs = s.abandoned_jobs + 1 FROM instance i
  WHERE i.id = s.id AND s.id = ANY(ARRAY(
    SELECT id FROM step JOIN instance USING (id)
    WHERE running_job IS NOT NULL AND state IN ('succeeded', 'failed', 'skipped') ORDER BY random() LIMIT 50))
  RETURNING s.id AS "stepId", i.project_id AS "projectId", /* not null */ s.running_job AS job,
    s.running_job_endpoint AS endpoint, i.changed_at AS "endedAt"`;

/** Kills the Treasure Data jobs of steps that ended while no worker held them: between two looks, or after a lost worker. */
export function abandonedJobs(secretKey: Buffer): Duty {
  return {
    name: 'abandoned jobs',
    every: 10 * SECOND,
    wakeOn: 'stop',
    async run(engine) {
      const jobs = await engine.query<Abandoned>(ABANDON);
      await Promise.all(jobs.map((job) => settle(engine, secretKey, job)));
    },
  };
}

async function settle(engine: Engine, secretKey: Buffer, abandoned: Abandoned): Promise<void> {
  const { stepId, job, endedAt } = abandoned;
  const status = await kill(engine, secretKey, abandoned).catch(() => 503);
  const mayPass = status !== null && (status >= 500 || status === 429);
  if (mayPass && engine.clock.now() - endedAt < TRY_FOR) return;
  if (status !== 200) engine.log.warn({ stepId, job, status }, 'a Treasure Data job could not be killed');
  await engine.query('UPDATE step SET running_job = NULL WHERE id = $1 AND running_job = $2', [stepId, job]);
}

/** Gives the status of the answer, or null if there is no server to ask. */
async function kill(engine: Engine, secretKey: Buffer, abandoned: Abandoned): Promise<number | null> {
  const server = await serverOf(engine, secretKey, abandoned);
  if (!server) return null;
  const url = `${server.endpoint.replace(/\/$/, '')}/v3/job/kill/${encodeURIComponent(abandoned.job)}`;
  const { status, body } = await openRequest(
    { method: 'POST', url, headers: { authorization: `TD1 ${server.password}` } },
    AbortSignal.timeout(CONNECT_TIMEOUT),
  );
  body.destroy();
  return status;
}

async function serverOf(
  engine: Engine,
  secretKey: Buffer,
  { projectId, endpoint }: Abandoned,
): Promise<TreasureDataServer | null> {
  const namesOf = async (kind: 'connection' | 'secret'): Promise<string[]> =>
    (await listCredentials(engine, { projectId, kind })).map(({ name }) => name);
  if ((await namesOf('connection')).includes(TD_CONNECTION))
    return openConnection(engine, secretKey, projectId, TD_CONNECTION, ['treasure_data']);
  const names = (await namesOf('secret')).filter((name) => name === 'td.apikey' || name === 'td.endpoint');
  const secrets = await openSecrets(engine, secretKey, projectId, names);
  const key = secrets.get('td.apikey');
  const address = secrets.get('td.endpoint') ?? (SERVICE.test(endpoint ?? '') ? endpoint : null);
  return key && address ? serverWithKey(key, address) : null;
}
