import { basename, parse } from 'node:path';
import type { ProjectFile } from '@daywheel/core/definition/project-files';

const SCRIPT_NAME = /\.(ba|k|z)?sh$/i;
const SHEBANG = /^(\xEF\xBB\xBF)?#!/;
const BOM = /^(\xEF\xBB\xBF|\uFEFF)/;

const COMMAND_START = String.raw`(?:^|[;&|{]|(?<!=)\(|\b(?:then|do|else|if|exec)\b|\bsh>:[ \t]*['"]?)[ \t]*`;
const READ_AS_CODE = String.raw`(?:source|\.|(?:/bin/|/usr/bin/)?(?:ba|k|z)?sh)(?:[ \t]+-\w+)*[ \t]+`;
const PATH = String.raw`(?:"?\$\([^)\n]{0,200}\))?[^\s;&|()<>]{1,500}`;
/** A file that is given to a shell, or is itself the command. */
const RUN_FILE = new RegExp(String.raw`${COMMAND_START}(?:(${READ_AS_CODE})|(?=\.\.?/))(${PATH})`, 'gm');
const ASSIGNMENT = new RegExp(String.raw`(?<![^\s;&|(])(\w+)=(${PATH})`, 'g');
const WHOLE_VARIABLE = /^\$\{?(\w+)\}?$/;
/** After any comments, the first line sets a variable. */
const SETTINGS = /^(?:[ \t]*(?:#.*)?\r?\n)*[ \t]*(?:export +)?\w+=/;

/** Latin-1 keeps every byte, whatever the file's real encoding. */
function bytesAsText({ content }: ProjectFile, end = content.length): string {
  return Buffer.from(content.buffer, content.byteOffset, content.length).toString('latin1', 0, end);
}

/** A script as it was before Windows saved it. One with Unix line ends keeps a CR that it holds on purpose. */
export function withUnixLines(script: string): string {
  const text = script.replace(BOM, '');
  const unix = text.replaceAll('\r\n', '\n');
  const isFromWindows = /^[^\n]*\r\n/.test(text) || text.length - unix.length > unix.split('\n').length / 2;
  return isFromWindows ? unix : text;
}

const nameIn = (path = ''): string => basename(path.replace(/['"]/g, ''));

/** `$STAGE.conf` gives `*.conf`, and `env.$STAGE` gives `env.*`. */
function patternFor(name: string): string {
  const { name: stem, ext } = parse(name);
  if (ext.includes('$')) return `${stem}.*`;
  return stem.includes('$') && ext ? `*${ext}` : name;
}

/**
 * The names, without their folders, of the files that this shell code runs and that are not named as scripts.
 * A `*` stands for the part of a name that is known only at run time.
 */
export function filesRunBy(code: string): string[] {
  const commands = code.replace(/^[ \t]*#.*|\\\r?\n/gm, ' ');
  const names = new Set<string>();
  const variables = new Set<string | undefined>();
  for (const [, shell, path] of commands.matchAll(RUN_FILE)) {
    const name = nameIn(path);
    // A line that starts with ./orders.csv is more likely part of a list than a command.
    if (!shell && name.includes('.')) continue;
    const [, variable] = WHOLE_VARIABLE.exec(name) ?? [];
    if (shell && variable) variables.add(variable);
    else names.add(name);
  }
  for (const [, variable, path] of variables.size > 0 ? commands.matchAll(ASSIGNMENT) : [])
    if (variables.has(variable)) names.add(nameIn(path));
  return [...names].filter((name) => !SCRIPT_NAME.test(name)).map(patternFor);
}

/** What `filesRunBy` may call the file at this path. */
export function patternsFor(path: string): string[] {
  const { base, name, ext } = parse(path);
  return ext === '' ? [base] : [base, `*${ext}`, `${name}.*`];
}

export const isSettings = (file: ProjectFile): boolean =>
  SETTINGS.test(bytesAsText(file, 4096).replace(BOM, ''));

export const isScript = (path: string, file: ProjectFile): boolean =>
  SCRIPT_NAME.test(path) || SHEBANG.test(bytesAsText(file, 5));

interface Script {
  file: ProjectFile;
  /** What `filesRunBy` finds in it. */
  runs: string[];
}

/** A file that a push leaves unchanged is not read again. */
const scripts = new WeakMap<ProjectFile, Script>();

/** The file with Unix line ends and a run bit. */
export function asScript(stored: ProjectFile): Script {
  const script = scripts.get(stored) ?? readScript(stored);
  scripts.set(stored, script);
  return script;
}

function readScript(stored: ProjectFile): Script {
  // A program, or a script with an archive appended, is only given its run bit.
  if (stored.content.includes(0)) return { file: { content: stored.content, executable: true }, runs: [] };
  const content = Buffer.from(withUnixLines(bytesAsText(stored)), 'latin1');
  const file = { content: content.equals(stored.content) ? stored.content : content, executable: true };
  return { file, runs: filesRunBy(content.toString()) };
}
