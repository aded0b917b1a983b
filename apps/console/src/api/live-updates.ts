import { useEffect, useState } from 'react';
import { usePageVisible } from './page-visible';
import { api, queryClient } from './client';
import { refreshLiveQueries } from './hooks';

const REST_BETWEEN_REFRESHES = 700;
const RECONNECT_DELAY = 3000;

let stale = false;
let refreshing = false;

/** One round of requests at a time, with a rest after it, however busy the scheduler is. */
async function refresh(): Promise<void> {
  stale = true;
  if (refreshing) return;
  refreshing = true;
  while (stale) {
    // A request that is already under way may have been answered before the change.
    stale =
      queryClient.isFetching({ predicate: ({ meta, state }) => meta?.live === true && !state.data }) > 0;
    await refreshLiveQueries();
    await new Promise((resolve) => setTimeout(resolve, REST_BETWEEN_REFRESHES));
  }
  refreshing = false;
}

/** Refreshes what is on screen when the server announces a change. Returns whether the event stream is connected. */
export function useLiveUpdates(): boolean {
  const [connected, setConnected] = useState(true);
  const [failures, setFailures] = useState(0);
  const visible = usePageVisible();

  useEffect(() => {
    if (!visible) return;
    const events = new EventSource(api.url('GET /events'));
    let retry: number | undefined;
    events.onmessage = () => void refresh();
    events.onopen = () => {
      setConnected(true);
      void refresh();
    };
    // The browser's own reconnection gives up at the first error page from a proxy.
    events.onerror = () => {
      events.close();
      setConnected(false);
      void refresh();
      retry = setTimeout(() => setFailures(failures + 1), RECONNECT_DELAY);
    };
    return () => {
      clearTimeout(retry);
      events.close();
    };
  }, [visible, failures]);

  return connected;
}
