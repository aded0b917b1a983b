import type { RequestOf } from '@daywheel/protocol/calls';
import type { Logger } from 'pino';
import { persist } from '../retry';
import type { ServerLink } from '../server/link';
import { AttemptLog } from './attempt-log';

const FLUSH_EVERY_MS = 200;
const CALL_BYTES = 2 ** 20;

type Batch = RequestOf<'storeLogs'>;

/** Stores the logs of all of a worker's attempts, one batch at a time. */
export class LogWriter {
  private readonly changed = new Set<AttemptLog>();
  private beingStored: AttemptLog[] = [];
  private latest = Promise.resolve();
  private next: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;

  /** Once `giveUp` is aborted, what cannot be stored is dropped. */
  constructor(
    private readonly outlets: { server: ServerLink; log: Logger },
    private readonly giveUp: AbortSignal,
  ) {}

  open(attemptId: number): AttemptLog {
    return new AttemptLog(attemptId, (log) => {
      this.changed.add(log);
      if (log.isBackedUp) void this.flush();
      else this.timer ??= setTimeout(() => void this.flush(), FLUSH_EVERY_MS).unref();
    });
  }

  /** Resolves when all of the log is stored, so that whoever sees the result can read it. */
  async close(log: AttemptLog): Promise<void> {
    log.end();
    if (log.hasChunks) return this.flush();
    this.changed.delete(log);
    if (this.beingStored.includes(log)) await this.latest;
  }

  private flush(): Promise<void> {
    this.next ??= this.latest.then(() => this.storeBatch());
    this.latest = this.next;
    return this.next;
  }

  private async storeBatch(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = this.next = undefined;
    this.beingStored = [...this.changed];
    this.changed.clear();
    const chunks = this.beingStored.flatMap((log) => log.takeChunks());
    const codes = this.beingStored.flatMap(({ attemptId, unstoredCode: code }) =>
      code === null ? [] : { attemptId, code },
    );
    for (const log of this.beingStored) log.unstoredCode = null;

    let batch: Batch = { chunks: [], codes: [] };
    let size = 0;
    for (const part of [...codes, ...chunks]) {
      if ('code' in part) batch.codes.push(part);
      else batch.chunks.push(part);
      size += ('code' in part ? part.code : part.content).length;
      if (size < CALL_BYTES) continue;
      await this.send(batch);
      [batch, size] = [{ chunks: [], codes: [] }, 0];
    }
    if (size > 0) await this.send(batch);
    this.beingStored = [];
  }

  private async send(batch: Batch): Promise<void> {
    const { server, log } = this.outlets;
    const signal = this.giveUp;
    await persist(() => server.call('storeLogs', batch, signal), { what: 'store logs', log, signal }).catch(
      () => log.error('some log output was not stored'),
    );
  }
}
