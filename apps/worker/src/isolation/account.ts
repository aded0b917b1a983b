import { existsSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { TaskUser } from '../task-user';

const GROUPS_FILE = '/etc/group';

const START_UP_FILES = [
  '.profile',
  '.bash_profile',
  '.bash_login',
  '.bashrc',
  '.zshenv',
  '.zprofile',
  '.zshrc',
];
const DOCKER_SOCKET = '/run/docker.sock';
const RUNS_SOMETHING = /^[^#\n]*(\b(source|eval|exec)\s|(^|\s)\.\s|PATH=).*/gm;

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // It is not there, or is closed to the worker, and so to its tasks.
    return undefined;
  }
}

/** A system account: the task user's, or without one the worker's own. */
export class Account {
  readonly home: string;
  private readonly uid: number;
  private readonly groups: number[];

  constructor(user: TaskUser | undefined) {
    this.home = user?.home ?? homedir();
    this.uid = user?.uid ?? process.getuid!();
    this.groups = user ? [user.gid] : process.getgroups!();
  }

  get isWorkers(): boolean {
    return this.uid === process.getuid?.();
  }

  /** A system account has no home folder, or has one that belongs to root. */
  get hasHome(): boolean {
    return statOf(this.home)?.uid === this.uid;
  }

  mayChange(path: string): boolean {
    return this.may(path, 0o2);
  }

  mayEnter(path: string): boolean {
    return this.may(path, 0o1);
  }

  /**
   * What stands in its home folder. `isRun` marks what the account's shells and services may run at their
   * next start: settings, which start with a dot, and the folders that its start-up files run something from.
   */
  homeEntries(): { path: string; isRun: boolean }[] {
    const startUp = START_UP_FILES.map((name) => join(this.home, name))
      .filter((file) => statOf(file)?.isFile())
      .flatMap((file) => readFileSync(file, 'latin1').match(RUNS_SOMETHING) ?? []);
    const words = new Set(['bin', 'Applications', 'Library', ...startUp.join(' ').split(/[^\w.+-]+/)]);
    return readdirSync(this.home).map((name) => ({
      path: join(this.home, name),
      isRun: name.startsWith('.') || words.has(name),
    }));
  }

  /** Sockets and containers' storage, through which the account can start a process outside the sandbox. */
  get launchers(): string[] {
    const { uid } = this;
    return [
      // The account's own folder in it is made at each login.
      '/run/user',
      `/tmp/tmux-${uid}`,
      '/tmp/.X11-unix',
      '/run/screen',
      DOCKER_SOCKET,
      '/run/podman',
      `/tmp/podman-run-${uid}`,
      `/tmp/containers-user-${uid}`,
      join(this.home, '.local/share/containers'),
      join(this.home, '.local/share/docker'),
      '/run/dbus/system_bus_socket',
      '/run/libvirt',
      '/var/snap/lxd/common/lxd/unix.socket',
      join(this.home, '.docker/run'),
      join(this.home, '.docker/desktop'),
    ].filter(existsSync);
  }

  /** Docker's socket, if the account could use it now or once Docker has started. */
  get engineSockets(): string[] {
    const groups = statOf(GROUPS_FILE) ? readFileSync(GROUPS_FILE, 'latin1') : '';
    const group = /^docker:[^:]*:(\d+)/m.exec(groups)?.[1];
    return this.groups.includes(Number(group)) || this.mayChange(DOCKER_SOCKET) ? [DOCKER_SOCKET] : [];
  }

  /** Whether the account has this permission. An owner always counts as having it, since it can change the mode. */
  private may(path: string, bit: number): boolean {
    const stats = statOf(path);
    if (!stats) return false;
    return stats.uid === this.uid || (stats.mode & (this.groups.includes(stats.gid) ? bit << 3 : bit)) !== 0;
  }
}
