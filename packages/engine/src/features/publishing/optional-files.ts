import { posix } from 'node:path';
import type { ProjectFile, ProjectFiles } from '@daywheel/core/definition/project-files';
import { addToGroup } from '@daywheel/core/group-by';
import { escapeRegExp } from 'es-toolkit/string/escapeRegExp';

// A script or a workflow is given the whole folder, but for the documentation and the workflows that nothing names.
// Those are not in its copy at all, so it can never read an outdated one. Any doubt counts as naming.

const WELL_KNOWN =
  /^(readme|changelog|contributing|licen[cs]e|codeowners)(?:(?:[._-][a-z]{2}(?:[_-][a-z]{2,4})?)?\.(?:md|rst|adoc|txt))?$/i;
const IN_DOCS = /(^|\/)docs?\/.*\.(md|rst|adoc)$/is;
/** dbt finds these by itself, in any Markdown file. */
const DBT_DOCS_BLOCK = /\{%-?\s*docs\b/;
/** A larger file is data, or a program that nobody wrote for this project. */
const LONGEST_SEARCHED = 2 ** 20;
/** Looking for more would slow a push down, so all documentation then counts as named. */
const MOST_CLUES = 64;

const NAME = String.raw`[\p{L}\p{N}_.-]`;
/** A mention of a workflow's file, with the name and the character before that. */
const DIG_FILE = new RegExp(String.raw`\.dig\b(?<=(.?)(${NAME}{0,255})\.dig)`, 'gsu');
/** A `call>`, with the name if that is written out. */
const CALL = new RegExp(
  String.raw`\bcall>(?:['"]?:[ \t]+['"]?(?:${NAME}*/)*(${NAME}+)['"]?(?=[\s,}]|$))?|\b_type['"]?:\s*['"]?call\b`,
  'gu',
);

const textOf = ({ content }: ProjectFile): string =>
  Buffer.from(content.buffer, content.byteOffset, content.length).toString();

const isWorkflow = (path: string): boolean => path.endsWith('.dig');
const looksLikeDocumentation = (path: string): boolean =>
  WELL_KNOWN.test(path.slice(path.lastIndexOf('/') + 1)) || IN_DOCS.test(path);

export const mayBeOptional = (path: string): boolean => isWorkflow(path) || looksLikeDocumentation(path);

const foldersAbove = (path: string): string[] =>
  Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));

/** Patterns, of which any shows that a text may lead to this file. */
function cluesTo(path: string, foldersWithCode: Set<string>): string[] {
  const extension = posix.extname(path).slice(1);
  const stem = WELL_KNOWN.exec(posix.basename(path))?.[1];
  const folders = foldersAbove(path).map((folder) => {
    const name = escapeRegExp(posix.basename(folder));
    // `sql/a.sql` leads to no other file. But a folder with only a README may be there to be written to.
    const isOtherFile = stem && foldersWithCode.has(folder) ? String.raw`|/[\w.-]+(?![\w.*?[{$-])` : '';
    return String.raw`${name}(?![\w-]|\.\w${isOtherFile})`;
  });
  return [
    ...(stem ? [stem.toLowerCase()] : []),
    // `*.md`, `$name.md` and `'md'`, but not `other.md`.
    ...(extension ? [String.raw`\b${extension.toLowerCase()}\b(?<!(?:^|[^\w$%*?])\w+\.\w+)`] : []),
    ...folders,
  ];
}

/** The files of a folder that a task gets only if something names them. */
export class OptionalFiles {
  /** Those that no file of the folder names. */
  readonly unnamed = new Set<string>();
  private readonly documentsByClue = new Map<string, string[]>();
  private readonly workflowsByName = new Map<string, string[]>();
  private readonly patterns = new Map<string, RegExp>();

  constructor(files: ProjectFiles) {
    const documents = new Set<string>();
    for (const [path, file] of files) {
      if (isWorkflow(path)) addToGroup(this.workflowsByName, posix.basename(path, '.dig'), path);
      else if (!looksLikeDocumentation(path)) continue;
      else if (!textOf(file).startsWith('#!') && !DBT_DOCS_BLOCK.test(textOf(file))) documents.add(path);
    }
    if (documents.size + this.workflowsByName.size === 0) return;
    const code = [...files].filter(([path]) => !documents.has(path));
    const foldersWithCode = new Set(code.flatMap(([path]) => (isWorkflow(path) ? [] : foldersAbove(path))));
    for (const path of documents)
      for (const clue of cluesTo(path, foldersWithCode)) addToGroup(this.documentsByClue, clue, path);
    if (this.documentsByClue.size > MOST_CLUES) this.documentsByClue.clear();
    for (const [clue, paths] of this.documentsByClue) {
      this.patterns.set(clue, new RegExp(clue, 'i'));
      for (const path of paths) this.unnamed.add(path);
    }
    for (const path of [...this.workflowsByName.values()].flat()) this.unnamed.add(path);

    for (const [path, file] of code) {
      if (this.unnamed.size === 0) break;
      if (file.content.length > LONGEST_SEARCHED && !isWorkflow(path)) continue;
      const text = textOf(file);
      for (const [clue, pattern] of this.patterns) {
        if (!pattern.test(text)) continue;
        for (const named of this.documentsByClue.get(clue)!) this.unnamed.delete(named);
        this.patterns.delete(clue);
      }
      for (const named of this.workflowsNamedIn(text)) if (named !== path) this.unnamed.delete(named);
    }
  }

  /** Those of `unnamed` that this text names, in order. */
  namedIn(text: string): string[] {
    const documents = [...this.patterns].flatMap(([clue, pattern]) =>
      pattern.test(text) ? this.documentsByClue.get(clue)! : [],
    );
    const paths = new Set([...documents, ...this.workflowsNamedIn(text)]);
    return [...paths].filter((path) => this.unnamed.has(path)).sort();
  }

  /** A name that is put together, or is no workflow's, may stand for any. */
  private workflowsNamedIn(text: string): string[] {
    if (this.workflowsByName.size === 0) return [];
    const names = new Set([
      ...Array.from(text.matchAll(DIG_FILE), ([, before, name]) => (/[*?$%}\])]/.test(before!) ? '' : name!)),
      ...Array.from(text.matchAll(CALL), ([, name = '']) => name.replace(/\.dig$/, '')),
    ]);
    const found = Array.from(names, (name) => this.workflowsByName.get(name));
    return (found.includes(undefined) ? [...this.workflowsByName.values()] : (found as string[][])).flat();
  }
}
