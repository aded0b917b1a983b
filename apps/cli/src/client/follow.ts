import { once } from 'node:events';
import type { QueryOf } from '@daywheel/core/api/client';
import { Refusal } from '@daywheel/core/refusal';
import type { Api } from './connect';

const NEWLINE = 10;

/** Copies an instance's log, as the task wrote it. With `follow` it returns when the instance has ended. */
export async function copyLog(
  api: Api,
  instanceId: number,
  query: QueryOf<'GET /instances/:instanceId/log'>,
  output: NodeJS.WritableStream,
): Promise<{ endsMidLine: boolean }> {
  const { body } = await api.open('GET /instances/:instanceId/log', { params: { instanceId }, query });
  let endsMidLine = false;
  try {
    for await (const chunk of body as AsyncIterable<Buffer>) {
      if (!output.write(chunk)) await once(output, 'drain');
      endsMidLine = chunk.at(-1) !== NEWLINE;
    }
    return { endsMidLine };
  } catch {
    throw new Refusal('conflict', `The server went away before the log of instance ${instanceId} had ended.`);
  }
}
