import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';

export interface Command {
  /**
   * The program and its arguments, which other users of the machine can see, or bash code to run in a fork. If that
   * only starts a program, `plain` does the same in any shell, and changes nothing in it.
   */
  command: string[] | { setUp: string; code: string; plain?: string };
  env: Record<string, string>;
  cwd: string;
}

export interface LoopOptions {
  hasOwnProcesses: boolean;
  mostProcesses: number;
  /** The path of a dash that takes over from bash, and reads the jobs as its script. */
  dash?: string;
}

/** Gives a job's status, with "+" if other processes are in its namespace. */
const answer = ({ hasOwnProcesses, dash }: LoopOptions): string =>
  `_daywheel_job=$?; ${dash ? 'cd /; ' : ''}${hasOwnProcesses ? 'kill -0 -1 2>&- && _daywheel_job=$_daywheel_job+; ' : ''}echo $_daywheel_job`;

/**
 * Bash code that reads jobs from standard input, runs each, and answers. It is one line, so that a job's own lines
 * count from 1.
 */
export function jobLoop(options: LoopOptions): string {
  const setUp = [
    // If memory or processes run out, the kernel should kill or refuse a task, and not the server or its database.
    `{ echo 1000 >/proc/self/oom_score_adj; ulimit -u ${options.mostProcesses}; } 2>/dev/null`,
    'export -n UID EUID',
  ];
  if (options.dash) return [...setUp, `exec -a ${SCRIPT_NAME} ${options.dash} -s`].join('; ');
  return [
    ...setUp,
    // `read -N`, which bash 3 lacks, takes a job in one system call, where a plain `read` makes one for each byte.
    '((BASH_VERSINFO[0] * 10 + BASH_VERSINFO[1] > 40)) && _daywheel_n=-N',
    'while read -r _daywheel_size && read -r ${_daywheel_n:+-N "$_daywheel_size"} _daywheel_job',
    'do eval "$_daywheel_job"',
    answer(options),
    'done',
  ].join('; ');
}

/** What bash calls a script in its messages. */
export const SCRIPT_NAME = 'shell';

/** As a job's program, the very bash that runs the loop, whatever the task makes of PATH. */
export const BASH = '$BASH';

/** The command that runs a fork's code. */
export const FORKED_CODE = 'eval "$_daywheel_code"';

/** No bash can assign these. UID and EUID are not among them once it has inherited them. */
const READ_ONLY = /^(PPID|SHELLOPTS|BASHOPTS|BASH_VERSINFO)$/;

/** Gives one word, in ASCII and on one line, so that no locale changes how it is counted or read. */
export function quote(word: string): string {
  if (/^[ -&(-~]*$/.test(word)) return `'${word}'`;
  if (word.includes('\0')) throw new Refusal('invalid', msg('code_has_nul'));
  const escape = (text: string): string => Buffer.from(text).toString('hex').replace(/../g, '\\x$&');
  return `$'${word.replace(/[^ -&(-[\]-~]+/g, escape)}'`;
}

/** One word for any POSIX shell, which need not know bash's `$'…'`. */
export function posixQuote(word: string): string {
  if (word.includes('\0')) throw new Refusal('invalid', msg('code_has_nul'));
  return `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

type Quote = typeof quote;

export const quoteFor = ({ dash }: LoopOptions): Quote => (dash ? posixQuote : quote);

/** What to write to the loop for it to run this code. */
export function framed(code: string, options: LoopOptions): string {
  return options.dash ? `${code}; ${answer(options)}\n` : `${code.length + 1}\n${code}\n`;
}

export function canFork(env: Record<string, string>): boolean {
  return !Object.keys(env).some((name) => READ_ONLY.test(name) || name.startsWith('BASH'));
}

/** Names that mean nothing to bash, as those of the built-in parameters do. */
const INERT = /^(?!histchars$|auto_resume$)[a-z]\w*$/;

/**
 * Runs a command in a subshell. Inert variables are set in the loop's own shell, and only where they differ from
 * `lastEnv`, that of its last job: exporting all forty in each fork costs a fifth of a short task.
 */
export function jobLine(
  job: Command,
  lastEnv: Command['env'],
  pipePath: string,
  options: LoopOptions,
): string {
  const { env, command } = job;
  const asWord = quoteFor(options);
  const gone = Object.keys(lastEnv).filter((name) => !Object.hasOwn(env, name) && INERT.test(name));
  const others: string[] = [];
  let exported = '';
  for (const name of Object.keys(env)) {
    if (!INERT.test(name)) others.push(checkedName(name));
    else if (env[name] !== lastEnv[name]) exported += `export ${name}=${asWord(env[name]!)}; `;
  }
  const plain = options.dash && !Array.isArray(command) && command.plain;
  const run = plain
    ? directly(plain, job, others, pipePath)
    : `(${inSubshell(job, others, pipePath, asWord)})`;
  return `unset ${gone.join(' ')}; ${exported}${run}`;
}

/** Dash starts a simple command without copying itself. Under `eval`, its messages count lines from 1. */
function directly(code: string, { env, cwd }: Command, names: string[], pipePath: string): string {
  const variables = names.map((name) => `${name}=${posixQuote(env[name]!)} `).join('');
  // A command's redirections do not see the variables that are set for it.
  const line = variables + code.replaceAll('"$DAYWHEEL_VALUES"', () => posixQuote(env.DAYWHEEL_VALUES ?? ''));
  return `{ cd ${posixQuote(cwd)} && unset OLDPWD && hash -r && eval ${posixQuote(line)}; } ${redirections(posixQuote(pipePath))}`;
}

/** Descriptor 9 is also opened on the pipe, so that a leftover child is detected even if it redirects its output. */
const redirections = (pipe: string): string => `</dev/null >${pipe} 2>&1 9>&1`;

function inSubshell(
  { command, env, cwd }: Command,
  names: string[],
  pipePath: string,
  asWord: Quote,
): string {
  const assign = (name: string): string => `${name}=${asWord(env[name]!)}`;
  const writable = names.filter((name) => !READ_ONLY.test(name));
  // Unsetting takes away the meaning that bash gives to names such as SECONDS and GROUPS.
  const special = writable.filter((name) => /^[A-Z]+$/.test(name));
  const setUp = `exec ${redirections(asWord(pipePath))} && cd ${asWord(cwd)} || exit; SECONDS=0; unset OLDPWD _daywheel_job ${special.join(' ')}`;
  const variables = writable.map(assign).join(' ');
  if (!Array.isArray(command)) {
    const exported = variables && `export ${variables};`;
    return `${setUp}; _daywheel_code=${asWord(command.code)}; ${command.setUp}; ${exported} ${FORKED_CODE}`;
  }
  const readOnly = names.filter((name) => READ_ONLY.test(name)).map(assign);
  const words = command.map((word, index) => (index === 0 && word === BASH ? `"${BASH}"` : asWord(word)));
  const program = [...(readOnly.length > 0 ? ['/usr/bin/env', ...readOnly] : []), ...words];
  // Dash would take `--` for the program.
  return `${setUp}; ${variables} exec ${command[0]!.startsWith('-') ? '-- ' : ''}${program.join(' ')}`;
}

export function checkedName(name: string): string {
  if (/^[A-Za-z_]\w*$/.test(name)) return name;
  throw new Refusal('invalid', msg('not_variable_name', { name }));
}
