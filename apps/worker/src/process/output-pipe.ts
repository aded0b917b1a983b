import { closeSync, constants, fstatSync, openSync, readSync, unlinkSync } from 'node:fs';
import { Socket } from 'node:net';

const LONGEST_POLL_MS = 32;
/** As much as the largest pipe holds, and little enough to leave the event loop to others. */
const READS_PER_TURN = 16;
const buffer = Buffer.alloc(64 * 1024);
/** Small, since these bytes are taken even while the job must wait. */
const firstBytes = buffer.subarray(0, 1024);

/** The bytes are valid only during the call. */
export type OnOutput = (bytes: Buffer) => void;

/**
 * The named pipe that a shell's jobs write to. Node's own "pipes" are sockets, on which `> /dev/stderr` fails.
 * It is polled, because a stream would end with the first job, and macOS does not report when a pipe closes.
 * On Linux a silent job is not polled, since a thousand of them would keep a core busy.
 */
export class OutputPipe {
  private readonly fd: number;
  private timer: NodeJS.Timeout | undefined;
  private listener: Socket | undefined;
  private onOutput: OnOutput = () => {};
  private mustWait = (): boolean => false;

  constructor(private readonly path: string) {
    this.fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    // The task user can write to this folder, and could replace the pipe with a link to a file that would end up in the
    // log.
    if (fstatSync(this.fd).isFIFO()) return;
    closeSync(this.fd);
    throw new Error(`${path} is not a pipe.`);
  }

  follow(onOutput: OnOutput, mustWait: () => boolean): void {
    this.onOutput = onOutput;
    this.mustWait = mustWait;
    this.pollAfter(LONGEST_POLL_MS);
  }

  unfollow(): void {
    clearTimeout(this.timer);
    this.listener?.destroy();
    this.listener = undefined;
  }

  /** Passes on what is there. `held` says that some process may still write. */
  read(mustWait = (): boolean => false): { bytes: number; held: boolean } {
    let bytes = 0;
    for (let turn = 0; turn <= READS_PER_TURN && !mustWait(); turn++) {
      const count = this.readOnce();
      if (!count) return { bytes, held: count === null };
      this.onOutput(buffer.subarray(0, count));
      bytes += count;
    }
    return { bytes, held: true };
  }

  close(): void {
    this.unfollow();
    closeSync(this.fd);
    try {
      unlinkSync(this.path);
    } catch {
      // A task has removed it, or put a folder there, which goes with the project's working folder.
    }
  }

  private pollAfter(pause: number): void {
    clearTimeout(this.timer);
    const poll = (): void => {
      if (this.read(this.mustWait).bytes > 0) this.pollAfter(1);
      else if (pause < LONGEST_POLL_MS || this.mustWait() || !this.awaitOutput())
        this.pollAfter(Math.min(pause * 2, LONGEST_POLL_MS));
    };
    this.timer = setTimeout(poll, pause);
  }

  /** Has polling go on once the job writes again. False if that cannot be arranged. */
  private awaitOutput(): boolean {
    if (process.platform !== 'linux' || this.listener?.destroyed) return false;
    try {
      this.listener ??= this.listen();
    } catch {
      // The task has taken the pipe's permissions away, or the worker is out of descriptors.
      return false;
    }
    this.listener.resume();
    return true;
  }

  private listen(): Socket {
    const callback = (count: number): boolean => {
      this.onOutput(firstBytes.subarray(0, count));
      this.pollAfter(1);
      return false;
    };
    // A stream closes its descriptor when it ends, so it gets one of its own.
    const fd = openSync(`/proc/self/fd/${this.fd}`, constants.O_RDONLY | constants.O_NONBLOCK);
    const options = { fd, writable: false, onread: { buffer: firstBytes, callback } };
    const listener = new Socket(options);
    const pollAgain = (): void => {
      if (this.listener === listener) this.pollAfter(LONGEST_POLL_MS);
    };
    return listener.on('error', () => {}).on('close', pollAgain);
  }

  /** Null while the pipe is empty but open. */
  private readOnce(): number | null {
    try {
      return readSync(this.fd, buffer);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EAGAIN') return null;
      throw error;
    }
  }
}
