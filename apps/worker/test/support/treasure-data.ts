import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export const API_KEY = '1/stand-in-key';

/**
 * Treasure Data's job API as its published clients use it. A query decides its own fate: it fails if it holds
 * `broken`, runs until it is killed if it holds `endless`, and else gives two rows. One that holds `resultless`
 * has no result to fetch, like an INSERT.
 */
export async function startTreasureData() {
  const jobs: Record<string, string>[] = [];
  /** Every change other than a job, as its path. */
  const changes: string[] = [];
  const existing = new Set<string>();
  /** `outage` has the answers to the next questions about a job's status. */
  const faults = { lostReplies: 0, outage: [] as [number, string][] };

  function issue(type: string, database: string, fields: Record<string, string>) {
    const same = jobs.findIndex(({ domain_key }) => domain_key === fields.domain_key);
    if (same >= 0)
      return [409, { text: 'Domain key has already been taken', details: { conflicts_with: same } }];
    jobs.push({ type, database, status: 'queued', ...fields });
    return faults.lostReplies-- > 0 ? [502, {}] : [200, { job_id: String(jobs.length - 1) }];
  }

  function onJob(action: string, job: Record<string, string>) {
    if (action === 'status' && faults.outage.length > 0) return faults.outage.shift()!;
    if (action === 'result' && job.query.includes('resultless')) return [404, { text: 'No result' }];
    if (action === 'result') return [200, '["a",1]\n["b",2]\n'];
    if (action === 'kill') job.status = 'killed';
    else if (job.status === 'queued') job.status = 'running';
    else if (job.status === 'running' && !job.query.includes('endless'))
      job.status = job.query.includes('broken') ? 'error' : 'success';
    const debug = { cmdout: '', stderr: job.status === 'error' ? 'Query failed: no such column' : null };
    return [
      200,
      {
        status: job.status,
        debug,
        num_records: 2,
        hive_result_schema: '[["name","varchar"],["n","bigint"]]',
      },
    ];
  }

  function onObject(kind: string, action: string, names: string[]) {
    const name = names.slice(0, kind === 'table' ? 2 : 1).join('.');
    if (existing.has(name) === (action === 'create'))
      return [action === 'create' ? 409 : 404, { text: name }];
    if (action === 'show') return [200, { name: names[1] }];
    if (action === 'rename') existing.add(`${names[0]}.${names[2]}`);
    if (action === 'create') existing.add(name);
    else existing.delete(name);
    changes.push([kind, action, ...names].join('/'));
    return faults.lostReplies-- > 0 ? [502, {}] : [200, {}];
  }

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const fields = Object.fromEntries(new URLSearchParams(await text(request)));
    const [kind, action, ...names] = new URL(request.url!, 'http://local').pathname.split('/').slice(2);
    const [status, body] =
      request.headers.authorization !== `TD1 ${API_KEY}`
        ? [401, { text: 'Failed to authenticate' }]
        : kind !== 'job'
          ? onObject(kind, action, names)
          : action === 'issue'
            ? issue(names[0], names[1], fields)
            : onJob(action, jobs[Number(names[0])]);
    response.writeHead(status as number).end(typeof body === 'string' ? body : JSON.stringify(body));
  }

  const server = createServer((request, response) => void answer(request, response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { endpoint, jobs, changes, existing, faults, close: () => server.close().closeAllConnections() };
}
