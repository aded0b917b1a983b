import { join } from 'node:path';
import { type Message, msg } from '@daywheel/core/messages/message';
import { readLeftByTask } from '../files/left-by-task';
import { canFork, type Command, FORKED_CODE, posixQuote, quote } from '../process/job-line';
import { isPlainCommand } from './plain-command';

const FAILED_LINE_FILE = '.daywheel-failed-line';
const LONGEST_RECORD = 4096;
const SHOWN_LENGTH = 200;

/** A fork shares `$$` and `$PPID` with the resident bash, and code that the script reads in may use them too. */
const NEEDS_OWN_PROCESS = /\$\{?\$|\b(PPID|BASH\w*|source|eval)\b|(^|[\s;&|(){])\.\s/;
const NEEDS_OWN_FILE = /\$\{?0|BASH_SOURCE/;
/** A bash that starts overwrites these, whatever it inherits. */
const SET_AT_START = /^(PWD|OLDPWD|IFS|OPTIND|S?RANDOM|SECONDS|LINENO|HISTCMD|SHLVL|PS[124]|EPOCH[A-Z]+)$/;

/** A word and its arguments: no list, pipeline, group, substitution or assignment. */
const ONE_COMMAND = /^([\w./][\w./+-]*)(?:[ \t](?:[^\n;&|(){}`#]|>&\d)*)?\n?$/;
/** Bash's builtins and keywords. Asking bash itself would cost a fifth of a short task. */
const BASH_WORDS = new Set(
  `. alias bg bind break builtin caller case cd command compgen complete compopt continue coproc declare dirs disown do
   done echo elif else enable esac eval exec exit export false fc fg fi for function getopts hash help history if in
   jobs kill let local logout mapfile popd printf pushd pwd read readarray readonly return select set shift shopt
   source suspend test then time times trap true type typeset ulimit umask unalias unset until wait while`.split(
    /\s+/,
  ),
);

function isOneProgram(code: string): boolean {
  const word = ONE_COMMAND.exec(code)?.[1];
  return word !== undefined && !BASH_WORDS.has(word);
}

// Without inherit_errexit, which bash 3 lacks, a failure inside $(...) is passed over.
const OPTIONS = 'shopt -s inherit_errexit 2>/dev/null; set -e -o pipefail';
const IS_FATAL = `[[ $- == *e* && $BASH_SUBSHELL == "$_daywheel_level" && $BASH_COMMAND != '${FORKED_CODE}' ]]`;
const RECORD_LINE = `echo "$LINENO \${BASH_SOURCE-}" >|"$_daywheel_folder/${FAILED_LINE_FILE}"`;
const TRAP = [
  'set -E',
  '_daywheel_level=$BASH_SUBSHELL _daywheel_folder=$PWD',
  `trap ${quote(`{ ${IS_FATAL} && ${RECORD_LINE} || :; } 2>/dev/null`)} ERR`,
].join('; ');

/** One line that sets the options, and a trap to record the line on which they end the script. */
function strictMode(code: string): string {
  // With -E, a script's own trap would also fire inside each function and subshell.
  return code.includes('trap') && /\bERR\b/.test(code) ? OPTIONS : `${OPTIONS}; ${TRAP}`;
}

export function needsOwnFile(code: string): boolean {
  return NEEDS_OWN_FILE.test(code);
}

/** Forking a resident bash costs half of what starting one does. Null if the script could tell the difference. */
export function asFork(code: string, env: Record<string, string>): Command['command'] | null {
  const canTell = NEEDS_OWN_PROCESS.test(code) || needsOwnFile(code) || !canFork(env);
  if (canTell) return null;
  // One program needs no strict mode, and can take the fork's place, as it does under `bash -c`.
  if (isOneProgram(code))
    return { setUp: ':', code: `exec ${code}`, plain: isPlainCommand(code, env) ? code.trim() : undefined };
  return { setUp: strictMode(code), code };
}

/** For a bash of its own: the code with strict mode in front of its first line, and the environment to start with. */
export function forNewBash(
  code: string,
  variables: Record<string, string>,
  strict = strictMode(code),
): { code: string; env: Record<string, string> } {
  const env = { ...variables };
  const setUp = [strict];
  for (const [name, value] of Object.entries(variables)) {
    if (!SET_AT_START.test(name)) continue;
    env[`_daywheel_${name}`] = value;
    setUp.push(`unset ${name}; export ${name}="$_daywheel_${name}"; unset _daywheel_${name}`);
  }
  return { code: [...setUp, code].join('; '), env };
}

/** Runs a file with bash where there is one, and otherwise with /bin/sh. */
export const BASH_OR_SH = [
  '/bin/sh',
  '-c',
  'command -v bash >/dev/null && exec bash "$0"; exec /bin/sh "$0"',
];

/** Like `forNewBash`, for `BASH_OR_SH`. Another shell cannot record the failed line, and may lack pipefail. */
export function forBashOrSh(code: string, variables: Record<string, string>): ReturnType<typeof forNewBash> {
  const forSh = 'set -e; (set -o pipefail) 2>/dev/null && set -o pipefail';
  const strict = `if [ "\${BASH_VERSION-}" ]; then eval ${posixQuote(strictMode(code))}; else ${forSh}; fi`;
  return forNewBash(code, variables, strict);
}

function recordIn(cwd: string): string | null {
  try {
    return readLeftByTask(join(cwd, FAILED_LINE_FILE), LONGEST_RECORD);
  } catch {
    return null;
  }
}

/** Names the line on which strict mode ended the script, if it did. `scriptName` is what bash calls the script. */
export function describeFailedLine(script: string, scriptName: string, cwd: string): Message | undefined {
  const record = recordIn(cwd);
  const [, line, source = ''] = /^(\d+) (.*)/.exec(record ?? (isOneProgram(script) ? '1 ' : '')) ?? [];
  if (!line) return undefined;
  // Bash has several names for the source of a function that came with -c.
  if (!['', 'environment', 'main', scriptName].includes(source))
    return msg('line_of_file_failed', { line, file: source });
  const text = script.split('\n')[Number(line) - 1]?.trim() ?? '';
  return msg('script_line_failed', {
    line,
    text: text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text,
  });
}
