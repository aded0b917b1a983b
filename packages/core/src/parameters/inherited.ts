const NAME = 'PATH|HOME|USER|LOGNAME|TMPDIR|TZ|LANG|LANGUAGE|LC_[A-Z]+';
const INHERITED = new RegExp(`^(${NAME})$`);
/** A task does not inherit the worker's cache folder, but its sandbox gives it one. */
const GIVEN = `${NAME}|XDG_CACHE_HOME`;
const REFERENCE = new RegExp(String.raw`(?<!\$)\$(?:(${GIVEN})\b|\{(${GIVEN})(?::-([^{}$]*))?\})`, 'g');

export type Environment = Readonly<Record<string, string | undefined>>;

/** Whether a task gets this variable from its worker's environment. */
export function isInherited(name: string): boolean {
  return INHERITED.test(name);
}

/** Replaces `$PATH`, `${PATH}` and `${TMPDIR:-/tmp}`, for the variables that the task starts with. */
export function expandInherited(text: string, inherited: Environment): string {
  if (!text.includes('$')) return text;
  return text.replace(REFERENCE, (written, bare?: string, braced?: string, fallback?: string) => {
    const value = inherited[bare ?? braced ?? ''];
    return fallback === undefined ? (value ?? written) : value || fallback;
  });
}
