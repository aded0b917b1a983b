import { isProgram } from '../process/programs';

const WORD = String.raw`[\w./+%:=,@-]+`;
/** Bash itself handles some names under /dev. Standard error stays with the log, since dash reports crashes there. */
const REDIRECTION = String.raw`(?:<|>>?)[ \t]*(?:(?!/dev/(?!null\b))${WORD}|"\$DAYWHEEL_VALUES")`;
/** A name to find on the path, then words and redirections in which there is nothing to expand. */
const PLAIN = new RegExp(String.raw`^(\w[\w.+-]*)(?:[ \t]+(?:${WORD}|${REDIRECTION}))*[ \t]*\n?$`);
const LONGEST = 4096;

/** Whether this one command starts the same program in the same way under any shell. */
export function isPlainCommand(code: string, env: Record<string, string>): boolean {
  const name = code.length <= LONGEST && PLAIN.exec(code)?.[1];
  return name ? isProgram(name, env) : false;
}
