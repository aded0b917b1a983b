import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { GitRevision } from '@daywheel/core/api/git-revision';
import { MAX_REVISION_LENGTH } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import type { Problem } from '@daywheel/core/refusal';
import type { Folder } from './read-folder';

/** CI checks out a commit and no branch, and says in one of these which branch it is. A pull request's comes first. */
const BRANCH_IN_CI = [
  'GITHUB_HEAD_REF',
  'GITHUB_REF_NAME',
  'CI_COMMIT_REF_NAME',
  'BITBUCKET_BRANCH',
  'BUILDKITE_BRANCH',
  'CIRCLE_BRANCH',
  'CHANGE_BRANCH',
  'BRANCH_NAME',
];
const NOTHING_TO_RECORD = /not a git repository|unknown revision|must be run in a work tree/;

async function git(cwd: string, ...args: string[]): Promise<string> {
  // It must not take the index's lock from the user's editor, and its errors are matched in English.
  const env = { ...process.env, GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' };
  return (await promisify(execFile)('git', args, { cwd, env, maxBuffer: 2 ** 30 })).stdout;
}

const withFoldersAbove = (path: string): string[] => [
  path,
  ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)),
];

/** Only what is pushed counts, be it ignored by git or not, and a file that would be pushed had it not been deleted. */
async function differsFromCommit({ root, files, wouldHold }: Folder): Promise<boolean> {
  const [listed, changes] = await Promise.all([
    git(root, 'ls-tree', '-r', '-z', '--name-only', 'HEAD'),
    git(
      root,
      'diff',
      '-z',
      '--name-status',
      '--no-renames',
      '--no-ext-diff',
      '--ignore-submodules=none',
      '--relative',
      'HEAD',
      '--',
      '.',
    ),
  ]);
  const tracked = new Set(listed.split('\0'));
  const changed = new Map(
    Array.from(changes.matchAll(/([A-Z])\0([^\0]*)\0/g), ([, how, path]) => [path!, how]),
  );
  for (const [path, how] of changed) if (how === 'D' && wouldHold(path)) return true;
  // To git, a submodule or a link to a folder is one entry.
  return [...files.keys()].some((file) => {
    const entry = withFoldersAbove(file).find((path) => tracked.has(path));
    return entry === undefined || changed.has(entry);
  });
}

/** Nothing without git, outside a repository, and before its first commit. Any other failure gives a note. */
export async function readGitRevision(folder: Folder): Promise<{ revision?: GitRevision; notes: Problem[] }> {
  try {
    const [commit, head] = (
      await git(folder.root, 'rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD')
    ).split('\n');
    const branch = head!.startsWith('refs/heads/')
      ? head!.slice('refs/heads/'.length)
      : BRANCH_IN_CI.map((name) => process.env[name]?.trim()).find(Boolean);
    const dirty = await differsFromCommit(folder);
    return {
      revision: { commit: commit!, branch: branch?.slice(0, MAX_REVISION_LENGTH) ?? null, dirty },
      notes: [],
    };
  } catch (error) {
    const { code, stderr = '', message } = error as NodeJS.ErrnoException & { stderr?: string };
    if (code === 'ENOENT' || NOTHING_TO_RECORD.test(stderr)) return { notes: [] };
    return { notes: [{ message: msg('git_unreadable', { cause: (stderr || message).split('\n')[0]! }) }] };
  }
}
