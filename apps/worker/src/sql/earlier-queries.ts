import { setTimeout as pause } from 'node:timers/promises';
import type { ResultSink, SessionContext } from './session';

// Trino and ClickHouse go on with a dead worker's statement. So each query is tagged with its instance and attempt,
// and a later attempt stops what it finds.

export interface QueryList {
  /** The running queries whose tag starts so. */
  find(prefix: string): Promise<{ id: string; tag: string }[]>;
  stop(id: string): Promise<unknown>;
}

const LOOK_EVERY_MS = 500;

const prefixOf = ({ installation, instanceId }: SessionContext): string =>
  `daywheel-${installation}-${instanceId}-`;

export const tagOf = (context: SessionContext): string => `${prefixOf(context)}${context.attempt}`;

/** Returns when none is left. A user who may not list queries finds none, and one who may not stop them waits. */
export async function stopEarlierQueries(
  queries: QueryList,
  context: SessionContext,
  sink: ResultSink,
  signal: AbortSignal,
): Promise<void> {
  if (context.attempt <= 1) return;
  const prefix = prefixOf(context);
  const seen = new Set<string>();
  for (;;) {
    const earlier = (await queries.find(prefix).catch(() => [])).filter(
      ({ tag }) => parseInt(tag.slice(prefix.length)) < context.attempt,
    );
    if (earlier.length === 0) return;
    for (const { id } of earlier) {
      if (!seen.has(id))
        sink.notice(`[daywheel] Stopping query ${id}, which an earlier attempt left running.`);
      seen.add(id);
      await queries.stop(id).catch(() => {});
    }
    await pause(LOOK_EVERY_MS, undefined, { signal });
  }
}
