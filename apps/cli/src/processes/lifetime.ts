import { EventEmitter, once } from 'node:events';

const STOP_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'] as const;

/** One Ctrl-C arrives twice under `npm start`: from the terminal, and passed on by npm. */
const ECHO_WINDOW = 500;

/** Time for the last output to be written. */
const LINGER = 200;

export interface Lifetime {
  /** Adds a step to the shutdown. The last added runs first. */
  onStop(step: () => void | Promise<void>): void;
  /** Resolves at a second signal, by which the user asks to stop without waiting. */
  hurried: Promise<unknown>;
}

function watchSignals(): EventEmitter {
  const requests = new EventEmitter();
  let first: { signal: string; at: number } | undefined;
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      first ??= { signal, at: performance.now() };
      const isRepeat = signal !== first.signal || performance.now() - first.at > ECHO_WINDOW;
      requests.emit(isRepeat ? 'hurry' : 'stop');
    });
  }
  return requests;
}

/** Starts up, waits for a signal, and takes down whatever came up, also when starting fails halfway. */
export async function runUntilStopped(startUp: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const requests = watchSignals();
  const stopRequested = once(requests, 'stop');
  const steps: Parameters<Lifetime['onStop']>[0][] = [];
  try {
    await startUp({ onStop: (step) => steps.unshift(step), hurried: once(requests, 'hurry') });
    await stopRequested;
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
