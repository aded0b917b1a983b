import { basename } from 'node:path';
import type { ProjectFile, ProjectFiles } from '@daywheel/engine/features/publishing/bundles';

const SCRIPT_NAME = /\.(ba|k|z)?sh$/i;
const SHEBANG = /^(\xEF\xBB\xBF)?#!/;
const BOM = /^(\xEF\xBB\xBF|\uFEFF)/;

const COMMAND_START = String.raw`(?:^|[;&|{]|(?<!=)\(|\b(?:then|do|else|if|exec)\b|\bsh>:[ \t]*['"]?)[ \t]*`;
const READ_AS_CODE = String.raw`(?:source|\.|(?:/bin/|/usr/bin/)?(?:ba|k|z)?sh)(?:[ \t]+-\w+)*[ \t]+`;
const PATH = String.raw`(?:"?\$\([^)\n]{0,200}\))?[^\s;&|()<>]{1,500}`;
/** A file that is given to a shell, or is itself the command. */
const RUN_FILE = new RegExp(String.raw`${COMMAND_START}(?:(${READ_AS_CODE})|(?=\.\.?/))(${PATH})`, 'gm');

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

/** The names, without their folders, of the files that this shell code runs and that are not named as scripts. */
export function filesRunBy(code: string): string[] {
  const commands = code.replace(/^[ \t]*#.*|\\\r?\n/gm, ' ');
  return [...commands.matchAll(RUN_FILE)].flatMap(([, shell, path = '']) => {
    const name = basename(path.replace(/['"]/g, ''));
    // A line that starts with ./orders.csv is more likely part of a list than a command.
    return SCRIPT_NAME.test(name) || (!shell && name.includes('.')) ? [] : name;
  });
}

/**
 * The files with each script made runnable: git on Windows gives it CRLF line ends and no run bit.
 * A script is a file that says so by its name or first line, or that a script, a workflow or `runByTask` runs.
 */
export function withRunnableScripts(files: ProjectFiles, runByTask: string[]): ProjectFiles {
  const result = new Map(files);
  const byName = new Map<string, string[]>();
  const scripts = new Set<string>();
  const names = [...runByTask];
  for (const [path, file] of files) {
    const name = basename(path);
    if (!byName.has(name)) byName.set(name, []);
    byName.get(name)!.push(path);
    if (SCRIPT_NAME.test(path) || SHEBANG.test(bytesAsText(file, 5))) scripts.add(path);
    else if (path.endsWith('.dig')) names.push(...filesRunBy(Buffer.from(file.content).toString()));
  }
  const add = (name: string): void => byName.get(name)?.forEach((path) => scripts.add(path));
  names.forEach(add);
  for (const path of scripts) {
    const file = files.get(path)!;
    // A program, or a script with an archive appended, is only given its run bit.
    const isText = !file.content.includes(0);
    const content = isText ? Buffer.from(withUnixLines(bytesAsText(file)), 'latin1') : file.content;
    result.set(path, { content, executable: true });
    if (isText) filesRunBy(content.toString()).forEach(add);
  }
  return result;
}
