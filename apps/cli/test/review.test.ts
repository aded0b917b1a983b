import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { PublishPreview, TaskChange } from '@daywheel/core/api/publish-preview';
import { previewAsMarkdown } from '../src/client/markdown-preview';
import { readGitRevision } from '../src/folder/git-revision';
import { readFolder } from '../src/folder/read-folder';

const root = mkdtempSync(join(tmpdir(), 'daywheel-review-'));
afterAll(() => rmSync(root, { recursive: true }));

const git = (...args: string[]) =>
  execFileSync(
    'git',
    ['-c', 'user.name=a', '-c', 'user.email=a@example.test', '-c', 'commit.gpgsign=false', ...args],
    { cwd: root, stdio: 'pipe' },
  );

function write(path: string, text = 'edited') {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

test('only what is pushed counts as an uncommitted change', async () => {
  const read = (path = 'etl') => readGitRevision(readFolder(join(root, path), join(root, 'data')));
  for (const path of ['other', 'etl/a.yaml', 'etl/数据/b', 'etl/.vscode/c']) write(path, 'tasks: {}');
  write('.gitignore', '*.log');
  symlinkSync('数据', join(root, 'etl/link'));
  expect(await read()).toEqual({ notes: [] });
  git('init', '-b', 'feature/x');
  expect(await read()).toEqual({ notes: [] });
  git('add', '.');
  git('commit', '-m', 'First');
  const commit = git('rev-parse', 'HEAD').toString().trim();
  expect(await read()).toEqual({ revision: { commit, branch: 'feature/x', dirty: false }, notes: [] });

  async function isDirtyAfter(edit: () => unknown, path?: string) {
    edit();
    const { revision } = await read(path);
    git('reset', '--hard');
    git('clean', '-fdx');
    return revision!.dirty;
  }
  expect({
    outside: await isDirtyAfter(() => write('other')),
    notPushed: await isDirtyAfter(() => [write('etl/.env'), rmSync(join(root, 'etl/.vscode/c'))]),
    besideOneFile: await isDirtyAfter(() => write('etl/数据/b'), 'etl/a.yaml'),
    edited: await isDirtyAfter(() => write('etl/数据/b')),
    staged: await isDirtyAfter(() => [write('etl/a.yaml'), git('add', '.')]),
    deleted: await isDirtyAfter(() => rmSync(join(root, 'etl/a.yaml'))),
    untracked: await isDirtyAfter(() => write('etl/new')),
    ignored: await isDirtyAfter(() => write('etl/run.log')),
  }).toEqual({
    outside: false,
    notPushed: false,
    besideOneFile: false,
    edited: true,
    staged: true,
    deleted: true,
    untracked: true,
    ignored: true,
  });
});

test("a huge preview fits a comment, and none of the users' text stands outside code", () => {
  const text = '`` ``` | <img> </code></details>\n\n@all 数据';
  const none = { count: 0, first: [] };
  const times = { added: none, updated: none, removed: none, keepOldCode: none, missedSlots: none };
  const change: TaskChange = {
    ...times,
    task: '_a_',
    change: 'changed',
    version: 2,
    effective: 'next_day',
    before: 'a\n',
    after: text,
    filesChanged: true,
    missingUpstreams: [{ task: '_a_', upstream: text, instances: 1 }],
    notes: [text],
  };
  const side = { bytes: 1, executable: false };
  const file = {
    path: text,
    before: side,
    after: side,
    patch: `+${text}\n`.repeat(50),
    lines: null,
    omitted: null,
  };
  const commentFor = (count: number) => {
    const files = { items: Array(count).fill(file), unlisted: [], total: count, digest: '' };
    const preview = { changes: Array(count).fill(change), unchanged: 0, changedFiles: [text], files };
    const revision = { commit: text, branch: text, dirty: true };
    return previewAsMarkdown(
      { project: 'p', environment: 'prod', revision, notes: Array(count).fill(text) },
      preview as PublishPreview,
    );
  };
  for (const comment of [1, 100, 3000].map(commentFor)) {
    expect(Buffer.byteLength(comment)).toBeLessThanOrEqual(62_000);
    const outsideCode = comment
      .replace(/^(`{3,})\w+\n[^]*?\n\1`*$/gm, '')
      .replace(/<code>[^<\n]*<\/code>/g, '')
      .replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
    expect(outsideCode).not.toMatch(/[@|`_]|<img|数据/);
  }
  expect(commentFor(1)).not.toContain('Left out');
  expect(commentFor(3000)).toMatch(/Left out to fit a comment: \d+ more/);
});
