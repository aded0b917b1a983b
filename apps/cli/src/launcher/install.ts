import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { t } from '../language';
import { CONDA_PREFIX, findPostgres, findProgram, findRedis, isRoot } from './programs';

type Installer = 'apt' | 'brew' | 'conda';

/** A program of the system's, and the packages that hold it. */
export interface Requirement {
  name: string;
  isInstalled(): boolean;
  packages: Partial<Record<Installer, string[]>>;
}

export const POSTGRES: Requirement = {
  name: 'PostgreSQL',
  isInstalled: () => findPostgres() !== undefined,
  packages: { apt: ['postgresql'], brew: ['postgresql@17'], conda: ['postgresql'] },
};

export const REDIS: Requirement = {
  name: 'Redis',
  isInstalled: () => findRedis() !== undefined,
  packages: { apt: ['redis-server'], brew: ['redis'], conda: ['redis-server'] },
};

export const BUBBLEWRAP: Requirement = {
  name: 'bubblewrap',
  // macOS has a sandbox of its own.
  isInstalled: () => process.platform !== 'linux' || findProgram('bwrap') !== undefined,
  packages: { apt: ['bubblewrap'], brew: ['bubblewrap'], conda: ['bubblewrap'] },
};

function run(command: string, ...args: string[]): boolean {
  return spawnSync(command, args, { stdio: ['inherit', process.stderr, process.stderr] }).status === 0;
}

function aptGet(...args: string[]): boolean {
  // A machine that has just booted is often still installing its own updates.
  const command = [
    'DEBIAN_FRONTEND=noninteractive',
    'apt-get',
    '-qq',
    '-o',
    'DPkg::Lock::Timeout=300',
    ...args,
  ];
  if (isRoot) return run('env', ...command);
  // Without a terminal nobody can answer sudo's question.
  return run('sudo', ...(process.stdin.isTTY ? [] : ['-n']), 'env', ...command);
}

const INSTALLERS: {
  installer: Installer;
  program: string;
  install(program: string, packages: string[]): void;
}[] = [
  {
    installer: 'apt',
    program: 'apt-get',
    install(_, packages) {
      // One unreachable source fails the update, and still leaves the others usable.
      aptGet('update');
      aptGet('install', '--yes', '--no-install-recommends', ...packages);
    },
  },
  { installer: 'brew', program: 'brew', install: (brew, packages) => run(brew, 'install', ...packages) },
  {
    installer: 'conda',
    program: 'micromamba',
    install(micromamba, packages) {
      const action = existsSync(`${CONDA_PREFIX}/conda-meta`) ? 'install' : 'create';
      run(
        micromamba,
        action,
        '--yes',
        '--prefix',
        CONDA_PREFIX,
        '--override-channels',
        '--channel',
        'conda-forge',
        ...packages,
      );
    },
  },
];

/** Tries each package manager that the machine has, and tells whether the program is there in the end. */
export function ensureInstalled(requirement: Requirement): boolean {
  if (requirement.isInstalled()) return true;
  for (const candidate of INSTALLERS) {
    const program = findProgram(candidate.program);
    const packages = requirement.packages[candidate.installer];
    if (!program || !packages) continue;
    console.error(t('installing', { name: requirement.name, program: candidate.program }));
    candidate.install(program, packages);
    if (requirement.isInstalled()) return true;
  }
  return false;
}
