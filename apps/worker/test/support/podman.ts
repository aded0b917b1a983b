import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '@daywheel/cli/launcher/programs';
import { readKernelFile } from '../../src/process/process-table';

/** Without root, Podman limits nothing unless the machine has been set up for it. */
export const withPodman = process.platform === 'linux' && process.getuid?.() === 0 ? describe : describe.skip;

const output = (program: string, args: string[], options = {}) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', ...options });

/** These programs with the libraries that they load. */
export function withLibraries(...programs: string[]): string[] {
  return programs.flatMap((program) => [
    program,
    ...(output('sh', ['-c', 'ldd "$0" || :', program]).match(/\/\S+/g) ?? []),
  ]);
}

/** The machine's processes whose command line or environment holds this text. */
export function processesWith(text: string, part: 'cmdline' | 'environ' = 'cmdline'): number[] {
  const pids = readdirSync('/proc').filter(Number).map(Number);
  return pids.filter((pid) => readKernelFile(`/proc/${pid}/${part}`).includes(text));
}

/** A Podman with settings and storage of its own, which also works inside another container. */
export function openPodman() {
  const folder = mkdtempSync('/tmp/daywheel-podman-');
  chmodSync(folder, 0o755);
  const settings = {
    CONTAINERS_CONF: `[containers]\ndefault_ulimits = ["nofile=1024:1024", "nproc=4096:4096"]
      [engine]\nruntime = "runc"\ncgroup_manager = "cgroupfs"\nevents_logger = "none"\nlock_type = "file"\ntmp_dir = "${folder}/tmp"`,
    CONTAINERS_STORAGE_CONF: `[storage]\ndriver = "vfs"\ngraphroot = "${folder}/storage"\nrunroot = "${folder}/run"`,
  };
  const env = Object.fromEntries(Object.keys(settings).map((name) => [name, join(folder, name)]));
  for (const [name, text] of Object.entries(settings)) writeFileSync(env[name], text);
  const run = (...args: string[]) => output('podman', args, { env: { ...process.env, ...env } });

  /** Makes an image of BusyBox and these files of the machine's, with `sh` as its /bin/sh. */
  function makeImage(
    name: string,
    { files = [] as string[], changes = [] as string[], sh = 'busybox' as string | null } = {},
  ) {
    const root = mkdtempSync(join(folder, 'image-'));
    const busybox = findProgram('busybox')!;
    chmodSync(root, 0o755);
    mkdirSync(join(root, 'bin'));
    cpSync(busybox, join(root, 'bin/busybox'), { dereference: true });
    const applets = output(busybox, ['--list']).trim().split('\n');
    for (const applet of applets)
      if (!['busybox', 'sh'].includes(applet)) symlinkSync('busybox', join(root, 'bin', applet));
    if (sh) symlinkSync(sh, join(root, 'bin/sh'));
    for (const file of new Set([...withLibraries(busybox), ...files]))
      cpSync(file, join(root, file), { dereference: true });
    output('tar', ['-cf', `${root}.tar`, '-C', root, '.']);
    run('import', ...changes.map((change) => `--change=${change}`), `${root}.tar`, name);
  }

  return {
    folder,
    env,
    run,
    makeImage,
    containers: () => run('ps', '--all', '--quiet').split('\n').filter(Boolean),
    close() {
      run('rm', '--all', '--force', '--time=0');
      rmSync(folder, { recursive: true });
    },
  };
}
