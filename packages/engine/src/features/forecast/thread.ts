import { Worker } from 'node:worker_threads';
import { MINUTE } from '@daywheel/core/time/duration';
import { createBirpc } from 'birpc';
import type { Engine } from '../../runtime/engine';
import type { Forecasts } from './forecasts';
import type { Source } from './source';
import { KEEPING_ERRORS } from './thread-errors';

/** The thread ends after this long without a question, which frees its memory. */
const KEPT_UNASKED = 2 * MINUTE;

/**
 * Forecasts on a thread with its own heap and connections, so that dispatch never waits for their
 * computing or their garbage. It starts at the first question, and again after it has ended.
 */
export class ForecastThread {
  private worker: Worker | undefined;
  private receive = (_message: unknown): void => {};
  private readonly idle = setTimeout(() => void this.end(), KEPT_UNASKED).unref();
  private readonly remote = createBirpc<Forecasts, Source['log']>(
    { error: (details, message) => this.engine.log.error(details, message) },
    {
      ...KEEPING_ERRORS,
      post: (message) => this.post(message),
      on: (receive) => (this.receive = receive),
      timeout: -1,
    },
  );

  /** `script` is the built `thread-main.ts`. */
  constructor(
    private readonly engine: Engine,
    private readonly script: string,
  ) {
    engine.signals.on('changed', this.passOnChange);
  }

  get forecasts(): Forecasts {
    return this.remote;
  }

  async close(): Promise<void> {
    clearTimeout(this.idle);
    this.engine.signals.off('changed', this.passOnChange);
    await this.end();
    this.remote.$close();
  }

  private readonly passOnChange = (): void => this.worker?.postMessage('changed');

  private post(message: unknown): void {
    this.idle.refresh();
    this.worker ??= this.start();
    this.worker.postMessage(message);
  }

  private start(): Worker {
    const worker = new Worker(this.script, { workerData: this.engine.databaseUrl });
    return worker
      .on('message', (message) => this.receive(message))
      .on('error', (err) => this.engine.log.error({ err }, 'the forecasting thread failed'))
      .on('exit', () => void (worker === this.worker && this.end()));
  }

  private async end(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    void this.remote.$rejectPendingCalls(({ reject }) =>
      reject(new Error('The forecasting thread has ended.')),
    );
    await worker?.terminate();
  }
}
