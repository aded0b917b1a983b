import { statOf } from '../isolation/account';

/** A look this recent is trusted, so that the one after a job also serves the next. */
const FRESH_MS = 100;

/** A shell's TMPDIR. One look at it says that it is still there, and whether a job may have made a file in it. */
export class TemporaryFolder {
  private changedAt: number | undefined;
  private lookedAt = -Infinity;
  /** When it was first seen with this time of change. */
  private unchangedSince = 0;

  constructor(private readonly path: string) {}

  exists(): boolean {
    if (performance.now() > this.lookedAt + FRESH_MS) this.look();
    return this.changedAt !== undefined;
  }

  /** False only if nothing was made in it since `time`, by `performance.now`. */
  mayHaveChangedSince(time: number): boolean {
    this.look();
    if (this.changedAt === undefined) return true;
    // Two changes within one tick of the file system's clock get the same time. Some tick in whole seconds.
    const tick = this.changedAt % 1000 === 0 ? 2000 : 20;
    return this.unchangedSince + tick > time;
  }

  private look(): void {
    const changedAt = statOf(this.path)?.ctimeMs;
    this.lookedAt = performance.now();
    if (changedAt !== this.changedAt) this.unchangedSince = this.lookedAt;
    this.changedAt = changedAt;
  }
}
