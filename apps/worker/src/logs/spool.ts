import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import type { LogChunk } from '@daywheel/protocol/attempt';

interface Entry extends Omit<LogChunk, 'content'> {
  offset: number;
  length: number;
}

/** A queue of chunks on disk. Its file has no name, so no task can find it and a killed worker leaves nothing. */
export class Spool {
  private readonly entries: Entry[] = [];
  private fd: number | undefined;
  private size = 0;
  private hasFailed = false;

  constructor(
    private readonly newPath: () => string,
    private readonly mostBytes: number,
  ) {}

  get isEmpty(): boolean {
    return this.entries.length === 0;
  }

  /** False if the spool or the disk has no room for it. */
  push({ content, ...place }: LogChunk): boolean {
    if (this.hasFailed || this.size + content.length > this.mostBytes) return false;
    try {
      this.fd ??= openNameless(this.newPath());
      this.hasFailed = writeSync(this.fd, content, 0, content.length, this.size) < content.length;
    } catch {
      this.hasFailed = true;
    }
    if (this.hasFailed) return false;
    this.entries.push({ ...place, offset: this.size, length: content.length });
    this.size += content.length;
    return true;
  }

  shift(): LogChunk | undefined {
    const entry = this.entries.shift();
    if (!entry) {
      this.release();
      return undefined;
    }
    const { offset, length, ...place } = entry;
    const content = Buffer.alloc(length);
    readSync(this.fd!, content, 0, length, offset);
    return { ...place, content };
  }

  /** Gives the disk space back. Call it only when the spool is empty. */
  release(): void {
    if (this.fd !== undefined) closeSync(this.fd);
    [this.fd, this.size, this.hasFailed] = [undefined, 0, false];
  }
}

function openNameless(path: string): number {
  const fd = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return fd;
}
