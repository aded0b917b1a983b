import { setTimeout as delay } from 'node:timers/promises';
import { Mutex } from 'es-toolkit';
import { msg } from '@daywheel/core/messages/message';
import { KnownError } from '@daywheel/core/refusal';

/** A worker's batch from quiet tasks is smaller than this, and waits for no other. */
const LARGE_BYTES = 128 * 1024;
const MOST_WAITING_BYTES = 32 * 2 ** 20;
/** The rest after a large batch, against the time that it took. A commit of dispatch waits behind one being flushed. */
const REST = { share: 1.5, mostMs: 250 };

/** Paces what all of a server's workers write to logs, and bounds what waits in memory. */
export class LogIntake {
  private readonly turn = new Mutex();
  private waitingBytes = 0;

  /** Large batches take turns. One that finds too many waiting fails, and its worker sends it again. */
  async admit(bytes: number, store: () => Promise<void>): Promise<void> {
    if (bytes < LARGE_BYTES) return store();
    if (this.waitingBytes >= MOST_WAITING_BYTES) throw new KnownError(msg('logs_backed_up'));
    this.waitingBytes += bytes;
    await this.turn.acquire();
    const start = performance.now();
    try {
      await store();
    } finally {
      this.waitingBytes -= bytes;
      const rest = Math.min((performance.now() - start) * REST.share, REST.mostMs);
      void delay(rest).then(() => this.turn.release());
    }
  }
}
