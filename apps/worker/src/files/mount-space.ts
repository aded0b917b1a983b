import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { chmodSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { msg } from '@daywheel/core/messages/message';
import { KnownError } from '@daywheel/core/refusal';

const UNMOUNT_AFTER_MS = 200;
/** An empty space is kept for this long, and with it the sandboxes that were started in it. */
const CLOSE_AFTER_MS = 10_000;
const DONE = 'done';
const isRoot = process.getuid?.() === 0;

// Tasks see the folder read-only, so none can swap a path that is about to be mounted. Relative paths still
// lead to the writable folder, since the script went there before it was covered.
const SCRIPT = `
exec 2>&1
answer() { local said; said=$("$@" 2>&1) && echo ${DONE} || echo "\${said%%$'\\n'*}"; }
cd "$0" && mount -nic --bind --make-shared -o ro,nosuid,nodev "$0" "$0" || exit
while read -r options names; do
  if [[ $options == - ]]; then names=($names); answer umount -nicl "\${names[@]/#/"$0"/}"
  else answer mount -nic -t overlay -o "$options" overlay "$0/$names"; fi
done`;

/** Without `volatile`, each unmount would write out the whole file system. Only root may have folders renamed. */
const OPTIONS = `nosuid,nodev,volatile,${isRoot ? 'redirect_dir=on' : 'userxattr'}`;

/**
 * A mount namespace for some of one project's overlays, held by a shell that is outside every sandbox and alone has
 * the right to mount. A sandbox that is started in it sees the overlays come and go. They end with the worker.
 */
export class MountSpace {
  /** The overlays that are in it or on their way. */
  size = 0;
  isOpen = true;
  private readonly holder: ChildProcessByStdio<Writable, Readable, null>;
  private readonly answers: AsyncIterator<string, undefined>;
  private readonly unused = new Map<string, () => void>();
  private closing: NodeJS.Timeout | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  /** `folder` is made here, beside the layers. */
  constructor(
    readonly projectId: number,
    readonly folder: string,
    private readonly onClose: () => void,
  ) {
    mkdirSync(folder);
    chmodSync(folder, 0o711);
    const rights = isRoot ? [] : ['--user', '--map-current-user', '--keep-caps'];
    const args = [...rights, '--mount', '--propagation', 'slave', 'bash', '--norc', '-c', SCRIPT, folder];
    this.holder = spawn('unshare', args, {
      detached: true,
      stdio: ['pipe', 'pipe', 'ignore'],
      env: { PATH: process.env.PATH },
      cwd: '/',
    });
    for (const event of ['error', 'exit']) this.holder.on(event, () => (this.isOpen = false));
    // A write to a holder that has gone fails, and so does the wait for its answer.
    this.holder.stdin.on('error', () => {});
    this.answers = createInterface(this.holder.stdout)[Symbol.asyncIterator]();
  }

  /**
   * Shows the layers through a folder in this space, which takes what tasks write. The worker goes on seeing that
   * folder alone. `scratch` is an empty folder beside the layers, for the kernel's own use.
   */
  mount(path: string, layers: string[], scratch: string): Promise<void> {
    const beside = (folder: string): string => join('..', basename(folder));
    const name = basename(path);
    const folders = `lowerdir=${layers.map(beside).join(':')},upperdir=${name},workdir=${beside(scratch)}`;
    return this.ask(`${OPTIONS},${folders} ${name}`);
  }

  /** Frees an overlay's place, whether it was mounted or not. Those that end together share one command. */
  unmount(path: string, onUnmounted: () => void): void {
    if (this.unused.set(path, onUnmounted).size > 1) return;
    const unmountAll = async (): Promise<void> => {
      const batch = [...this.unused];
      this.unused.clear();
      // A mount that is still there goes when its folder is removed.
      await this.ask(`- ${batch.map(([each]) => basename(each)).join(' ')}`).catch(() => {});
      for (const [, then] of batch) then();
      clearTimeout(this.closing);
      this.closing = setTimeout(
        () => this.size + this.unused.size === 0 && this.close(),
        CLOSE_AFTER_MS,
      ).unref();
    };
    setTimeout(() => void this.alone(unmountAll), UNMOUNT_AFTER_MS).unref();
  }

  /** Calls `start` with the words that run a command in this space. */
  enter<Started>(start: (prefix: string[]) => Promise<Started>): Promise<Started> {
    return this.alone(() => {
      if (!this.isOpen) throw new KnownError(msg('files_not_mounted', { cause: msg('mount_holder_gone') }));
      const rights = isRoot ? [] : ['--user', '--preserve-credentials'];
      return start(['nsenter', '--target', String(this.holder.pid), '--mount', ...rights]);
    });
  }

  close(): void {
    this.isOpen = false;
    this.holder.stdin.end();
    this.onClose();
  }

  /** bwrap fails if a mount goes away while it starts, so starting and unmounting never overlap. */
  private alone<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }

  private async ask(line: string): Promise<void> {
    this.holder.stdin.write(`${line}\n`);
    const { value } = await this.answers.next();
    if (value !== DONE)
      throw new KnownError(msg('files_not_mounted', { cause: value ?? msg('mount_holder_gone') }));
  }
}
