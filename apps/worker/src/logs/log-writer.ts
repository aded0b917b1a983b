import type { Engine } from '@daywheel/engine/runtime/engine';
import { appendLogs, recordCode } from '@daywheel/engine/runtime/logs/write';
import { persist } from '../retry';
import { AttemptLog } from './attempt-log';

const FLUSH_EVERY_MS = 200;

/** Stores the logs of all of a worker's attempts, one batch at a time. */
export class LogWriter {
  private readonly changed = new Set<AttemptLog>();
  private beingStored: AttemptLog[] = [];
  private latest = Promise.resolve();
  private next: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;

  /** Once `giveUp` is aborted, what cannot be stored is dropped. */
  constructor(
    private readonly engine: Engine,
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

    const { engine, giveUp: signal } = this;
    const store = (): Promise<unknown> =>
      Promise.all([appendLogs(engine, chunks), recordCode(engine, codes)]);
    await persist(store, { what: 'store logs', log: engine.log, signal }).catch(() =>
      engine.log.error('some log output was not stored'),
    );
    this.beingStored = [];
  }
}
