import type { QueryOf } from '@daywheel/core/api/client';
import type { LogPart } from '@daywheel/core/api/logs';
import { useEffect, useState } from 'react';
import { api } from '../../api/client';
import { usePageVisible } from '../../api/page-visible';
import { PART_BYTES, withEarlier, withLater } from './log-window';

const READ = 'GET /instances/:instanceId/attempts/:attemptNumber/log';
const RETRY_DELAY = 2000;

type Read = (query: QueryOf<typeof READ>) => Promise<LogPart>;

/** A place to open the log at: its end, or a byte. Each jump is a new object. */
export interface Jump {
  to: 'end' | number;
}

/** What the reader is about to see: the text above, the text below, or whatever is newest. */
export type Heading = 'earlier' | 'later' | 'newest' | null;

export interface LogWindow {
  jump: Jump;
  parts: LogPart[];
}

async function open(read: Read, { to }: Jump): Promise<LogPart[]> {
  if (to === 'end') return [await read({})];
  return Promise.all([...(to > 0 ? [read({ before: to })] : []), read({ from: to })]);
}

/** Null if there is nothing more in that direction. */
async function extend(read: Read, parts: LogPart[], heading: Heading): Promise<LogPart[] | null> {
  const [first, last] = [parts[0]!, parts.at(-1)!];
  if (heading === 'earlier')
    return first.from > 0 ? withEarlier(parts, await read({ before: first.from })) : null;
  if (heading === null || (last.ended && last.to >= last.size)) return null;
  const outrun = heading === 'newest' && last.size - last.to > 4 * PART_BYTES;
  return outrun ? [await read({})] : withLater(parts, await read({ from: last.to, wait: true }));
}

/** Reads the stretch of an attempt's log around the reader, one request at a time. */
export function useLog(
  instanceId: number,
  attemptNumber: number,
  jump: Jump,
  heading: Heading,
): { window: LogWindow | null; error: Error | null } {
  const [window, setWindow] = useState<LogWindow | null>(null);
  const [error, setError] = useState<Error | null>(null);
  const [retries, setRetries] = useState(0);
  const visible = usePageVisible();

  useEffect(() => {
    if (!visible) return;
    const abort = new AbortController();
    const { signal } = abort;
    const read: Read = (query) =>
      api.call(READ, {
        params: { instanceId, attemptNumber },
        query: { ...query, bytes: PART_BYTES },
        signal,
      });
    (window?.jump === jump ? extend(read, window.parts, heading) : open(read, jump)).then(
      (parts) => {
        if (signal.aborted) return;
        setError(null);
        if (parts) setWindow({ jump, parts });
      },
      (failure: Error) => {
        if (signal.aborted) return;
        setError(failure);
        setTimeout(() => signal.aborted || setRetries(retries + 1), RETRY_DELAY);
      },
    );
    return () => abort.abort();
  }, [instanceId, attemptNumber, jump, heading, window, visible, retries]);

  return { window, error };
}
