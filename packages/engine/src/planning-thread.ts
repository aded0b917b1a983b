// The entry point of a thread that plans changes, reads their requests and writes their answers, one at a time.
// `PlanningThreads` starts it.
import 'reflect-metadata';
import { getHeapStatistics } from 'node:v8';
import { parentPort } from 'node:worker_threads';
import { connectionConfig, type Queryable } from './database/connection';
import { WatchedClient } from './database/watched-client';
import { CHANGE_KINDS } from './features/change-kinds';
import { renderAnswer } from './runtime/changes/answer';
import { skim } from './runtime/changes/large-body';
import { planApart, type Planned } from './runtime/changes/planning';
import {
  actorWith,
  failureOf,
  type ThreadOrder,
  type ThreadReply,
  type ThreadReport,
} from './runtime/changes/thread-order';

async function plan({
  databaseUrl,
  kind,
  request,
  grants,
  now,
  changeId,
}: ThreadOrder & { do: 'plan' }): Promise<Planned> {
  // A broken connection is reported by the statement that needs it.
  const client = new WatchedClient({ ...connectionConfig(databaseUrl), pipeline: true }).on(
    'error',
    () => {},
  );
  const session: Queryable = {
    query: async <Row>(sql: string, params?: unknown[]) => (await client.query(sql, params)).rows as Row[],
  };
  const [loaded] = await Promise.all([CHANGE_KINDS[kind]!(), client.connect()]);
  try {
    return await planApart(session, loaded, {
      request: { ...request, actor: actorWith(grants) },
      now,
      changeId,
    });
  } finally {
    await client.end();
  }
}

async function obey(order: ThreadOrder): Promise<ThreadReply<unknown>> {
  try {
    if (order.do === 'skim') return { result: skim(order.body, order.bulky) };
    return { result: order.do === 'plan' ? await plan(order) : renderAnswer(order.answer, order.language) };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

parentPort!.on('message', (order: ThreadOrder) => {
  void obey(order).then((reply) => {
    const { total_physical_size: heap, external_memory: external } = getHeapStatistics();
    const report: ThreadReport<unknown> = { reply, bytesHeld: heap + external };
    // A written answer can be tens of megabytes, and has a buffer of its own.
    const isWritten = 'result' in reply && reply.result instanceof Uint8Array;
    parentPort!.postMessage(report, isWritten ? [(reply.result as Uint8Array<ArrayBuffer>).buffer] : []);
  });
});
