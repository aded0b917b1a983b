import { posix } from 'node:path';
import type { ProjectFile, ProjectFiles } from '@daywheel/core/definition/project-files';
import { escapeRegExp } from 'es-toolkit/string/escapeRegExp';
import { pathsNamedBy, type Placed, wordsOf } from './task-bundles';

// A script has the READMEs among its files. A change to those alone gives it a new version only if some code may lead
// to them. Any doubt counts, and the push names the tasks that keep an earlier copy.

const README = /(^|\/)readme(([._-][a-z]{2}([_-][a-z]{2,4})?)?\.(md|rst|adoc|txt))?$/i;
const PROSE = /\.(md|rst|adoc)$|(^|\/)(changelog|contributing|licen[cs]e)(\.txt)?$/i;
/** Build tools put the README beside one of these into the package. */
const PACKAGE_FILE =
  /(^|\/)(pyproject\.toml|setup\.(py|cfg)|package\.json|Cargo\.toml|(Docker|Container)file)$/;
/** dbt finds these by itself, in any Markdown file. */
const DBT_DOCS_BLOCK = /\{%-?\s*docs\b/;
/** The usual ways to go through a folder. */
const EVERY_FILE = new RegExp(
  [
    String.raw`\b(tar|zip|7z|rsync|scp|rclone|find|ls|mkdocs|tarfile|zipfile)\b`,
    String.raw`\b(walk|[ir]?glob|(list|scan|iter|read)dir|copytree|make_archive)\w*\(`,
    String.raw`\b(cp|grep)( +-[\w-]+)* +-[a-z]*[ra]|--recursive|\b(s3|gsutil|azcopy) +sync|\bgit +add`,
    String.raw`(\.|PWD"?|\))/\*|\b(for|cat|cp|mv|wc|grep|\w+sum)\b[^\n*]{0,80} \*(?![\w.*]| +from\b)`,
  ].join('|'),
  'i',
);
/** A larger file is data, or a program that nobody wrote for this project. */
const LONGEST_SEARCHED = 2 ** 20;
/** Looking for more would slow a push down, so they then count as read. */
const MOST_READMES = 32;

export const isReadme = (path: string): boolean => README.test(path);

const textOf = ({ content }: ProjectFile): string =>
  Buffer.from(content.buffer, content.byteOffset, content.length).toString();

/** Patterns, of which any shows that a text may lead to this README. */
function cluesTo(path: string, files: ProjectFiles): string[] {
  const extension = posix.extname(path).slice(1);
  const folders = Array.from(path.matchAll(/\//g), ({ index }) => {
    const folder = path.slice(0, index + 1);
    // `sql/a.sql` leads to no other file. But a folder with only a README may be there to be written to.
    const hasOthers = [...files.keys()].some((other) => other.startsWith(folder) && !isReadme(other));
    const otherFile = hasOthers ? String.raw`|/[\w.-]+(?![\w.*?[{$-])` : '';
    return String.raw`${escapeRegExp(posix.basename(folder))}(?![\w-]|\.\w${otherFile})`;
  });
  // `*.md`, `$name.md` and `'md'`, but not `other.md`.
  const byExtension = extension ? [String.raw`\b${extension}\b(?<!(?:^|[^\w$%*?])\w+\.\w+)`] : [];
  return ['readme', ...byExtension, ...folders];
}

/** Tells whether a task that has all of a folder may read any of these READMEs. */
export function readersOf(paths: string[], files: ProjectFiles): (task: Placed) => boolean {
  const hasDbtDocs = (path: string): boolean =>
    files.has(path) && DBT_DOCS_BLOCK.test(textOf(files.get(path)!));
  if (paths.length > MOST_READMES || paths.some(hasDbtDocs)) return () => true;
  const named = new RegExp([...new Set(paths.flatMap((path) => cluesTo(path, files)))].join('|'), 'i');
  for (const [path, file] of files) {
    if (PACKAGE_FILE.test(path)) return () => true;
    if (isReadme(path) || PROSE.test(path) || file.content.length > LONGEST_SEARCHED) continue;
    const text = textOf(file);
    if (named.test(text) || (!path.endsWith('.sql') && EVERY_FILE.test(text))) return () => true;
  }
  return (task) => {
    const words = [wordsOf(task), ...pathsNamedBy(task)].join('\n');
    return named.test(words) || EVERY_FILE.test(words);
  };
}
