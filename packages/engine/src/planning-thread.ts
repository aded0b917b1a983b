// The entry point of a thread that plans one change, or reads its request or writes its answer. `PlanningThreads` starts it.
import 'reflect-metadata';
import { parentPort, workerData } from 'node:worker_threads';
import { connectionConfig, type Queryable } from './database/connection';
import { WatchedClient } from './database/watched-client';
import { CHANGE_KINDS } from './features/change-kinds';
import { renderAnswer } from './runtime/changes/answer';
import { skim } from './runtime/changes/large-body';
import { planApart, type Planned } from './runtime/changes/planning';
import { actorWith, failureOf, type ThreadOrder, type ThreadReply } from './runtime/changes/thread-order';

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

void obey(workerData as ThreadOrder).then((reply) => parentPort!.postMessage(reply));
