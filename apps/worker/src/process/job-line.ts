import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';

export interface Command {
  /** The program and its arguments, which other users of the machine can see, or bash code to run in a fork. */
  command: string[] | { setUp: string; code: string };
  env: Record<string, string>;
  cwd: string;
}

/**
 * Bash code that reads jobs from standard input, runs each, and answers with its status, and with
 * "+" if other processes are in its namespace. It is one line, so that a job's own lines count from 1.
 */
export function jobLoop(options: { hasOwnProcesses: boolean; mostProcesses: number }): string {
  return [
    // Signals are caught, not ignored, so that jobs start with the default dispositions.
    'trap : HUP INT TERM',
    // If memory or processes run out, the kernel should kill or refuse a task, and not the server or its database.
    `{ echo 1000 >/proc/self/oom_score_adj; ulimit -u ${options.mostProcesses}; } 2>/dev/null`,
    'export -n UID EUID',
    // `read -N`, which bash 3 lacks, takes a job in one system call, where a plain `read` makes one for each byte.
    '((BASH_VERSINFO[0] * 10 + BASH_VERSINFO[1] > 40)) && _daywheel_n=-N',
    'while read -r _daywheel_size && read -r ${_daywheel_n:+-N "$_daywheel_size"} _daywheel_job',
    'do eval "$_daywheel_job"',
    '_daywheel_job=$?',
    ...(options.hasOwnProcesses ? ['kill -0 -1 2>&- && _daywheel_job+=+'] : []),
    'echo $_daywheel_job',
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

/** What to write to the loop for it to run this code. */
export function framed(code: string): string {
  return `${code.length + 1}\n${code}\n`;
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
export function jobLine(job: Command, lastEnv: Command['env'], pipePath: string): string {
  const { env } = job;
  const names = Object.keys(env).map(checkedName);
  const gone = Object.keys(lastEnv).filter((name) => !Object.hasOwn(env, name) && INERT.test(name));
  const changed = names.filter((name) => env[name] !== lastEnv[name] && INERT.test(name));
  const exported = changed.map((name) => `export ${name}=${quote(env[name]!)}; `).join('');
  const others = names.filter((name) => !INERT.test(name));
  return `unset ${gone.join(' ')}; ${exported}(${inSubshell(job, others, pipePath)})`;
}

/** Descriptor 9 is also opened on the pipe, so that a leftover child is detected even if it redirects its output. */
function inSubshell({ command, env, cwd }: Command, names: string[], pipePath: string): string {
  const assign = (name: string): string => `${name}=${quote(env[name]!)}`;
  const plain = names.filter((name) => !READ_ONLY.test(name));
  // Unsetting takes away the meaning that bash gives to names such as SECONDS and GROUPS.
  const special = plain.filter((name) => /^[A-Z]+$/.test(name));
  const setUp = `exec </dev/null >${quote(pipePath)} 2>&1 9>&1 && cd ${quote(cwd)} || exit; SECONDS=0; unset OLDPWD _daywheel_job ${special.join(' ')}`;
  const variables = plain.map(assign).join(' ');
  if (!Array.isArray(command)) {
    const exported = variables && `export ${variables};`;
    return `${setUp}; _daywheel_code=${quote(command.code)}; ${command.setUp}; ${exported} ${FORKED_CODE}`;
  }
  const readOnly = names.filter((name) => READ_ONLY.test(name)).map(assign);
  const words = command.map((word, index) => (index === 0 && word === BASH ? `"${BASH}"` : quote(word)));
  const program = [...(readOnly.length > 0 ? ['/usr/bin/env', ...readOnly] : []), ...words];
  return `${setUp}; ${variables} exec -- ${program.join(' ')}`;
}

export function checkedName(name: string): string {
  if (/^[A-Za-z_]\w*$/.test(name)) return name;
  throw new Refusal('invalid', msg('not_variable_name', { name }));
}
