import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';

const STOP_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'] as const;

/** One Ctrl-C arrives twice under `npm start`: from the terminal, and passed on by npm. */
const ECHO_WINDOW = 500;

/** Time for the last output to be written. */
const LINGER = 200;

/** This variable is set for the worker that `daywheel start` runs. */
export const OWN_WORKER = 'DAYWHEEL_OWN_WORKER';
export const isOwnWorker = OWN_WORKER in process.env && process.send !== undefined;

/** What `daywheel start` tells its worker. A signal would count twice if the terminal sent it to both. */
export type ParentOrder = 'stop' | 'hurry';

export interface Lifetime {
  /** Adds a step to the shutdown. The last added runs first. */
  onStop(step: () => void | Promise<void>): void;
  /** Aborts at the first request to stop. */
  stopping: AbortSignal;
  /** Resolves at a second signal, by which the user asks to stop without waiting. */
  hurried: Promise<unknown>;
  /** Stops, with this error, if the promise rejects. */
  dependOn(work: Promise<unknown>): void;
}

function watchOrders(): Record<ParentOrder, AbortController> {
  const orders = { stop: new AbortController(), hurry: new AbortController() };
  let first: { signal: string; at: number } | undefined;
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      first ??= { signal, at: performance.now() };
      const isRepeat = signal !== first.signal || performance.now() - first.at > ECHO_WINDOW;
      orders[isRepeat ? 'hurry' : 'stop'].abort();
    });
  }
  if (isOwnWorker) {
    process.on('message', (order: ParentOrder) => orders[order].abort());
    // If `daywheel start` is killed, its worker lets the attempts end, and reports them to the next start.
    process.on('disconnect', () => orders.stop.abort());
    if (!process.connected) orders.stop.abort();
    process.channel?.unref();
  }
  return orders;
}

/**
 * Node 20 leaves dispatch unoptimised for its first thousands of tasks, which adds a tenth to a hand-off. Later
 * versions have an earlier tier of optimisation, and no such flag.
 */
function optimiseSooner(): void {
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=10000');
}

/** Starts up, waits for a signal, and takes down whatever came up, also when starting fails halfway. */
export async function runUntilStopped(startUp: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const { stop, hurry } = watchOrders();
  const ends: Promise<unknown>[] = [stop.signal.aborted ? Promise.resolve() : once(stop.signal, 'abort')];
  const steps: Parameters<Lifetime['onStop']>[0][] = [];
  try {
    await startUp({
      onStop: (step) => steps.unshift(step),
      stopping: stop.signal,
      hurried: once(hurry.signal, 'abort'),
      dependOn: (work) => ends.push(work.then(() => ends[0])),
    });
    optimiseSooner();
    await Promise.race(ends);
  } finally {
    for (const step of steps) {
      try {
        await step();
      } catch (error) {
        console.error(error);
        process.exitCode = 1;
      }
    }
    // An open connection to an unresponsive store must not keep the process from exiting.
    setTimeout(() => process.exit(), LINGER).unref();
  }
}
