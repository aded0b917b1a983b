import { distance } from 'fastest-levenshtein';
import { builtInNames } from '../built-in';
import { isInherited } from '../inherited';

const BUILT_IN = new Set(builtInNames());
/** Other programs have variables of these names too. */
const EVERYDAY = /^(timezone|attempt_id)$/;
const PLAN_OR_BUSINESS_DAY = /^(?:sys)?(biz|plan)(?:date|day)$/;
const SET_BY_SHELL = /^(PWD|OLDPWD|HOSTNAME|RANDOM|SECONDS|E?UID|GROUPS|SHELL|LINENO|REPLY|IFS|OSTYPE)$/;

const bare = (name: string): string => name.toLowerCase().replace(/[-_. ]/g, '');
const letters = (name: string): string => name.split('').sort().join('');

function isSlip(typed: string, name: string): boolean {
  if (name.length < 7 || Math.abs(typed.length - name.length) > 1) return false;
  const edits = distance(typed, name);
  return edits === 1 || (edits === 2 && letters(typed) === letters(name));
}

/** The names that one task's text may use. */
export class Names {
  private byBare: Map<string, string> | undefined;
  private readonly sourced = new Set<string>();
  private readonly nearest = new Map<string, string | undefined>();

  constructor(
    private readonly params: Record<string, string> = {},
    private readonly env: Record<string, string> = {},
  ) {}

  isOurs(name: string): boolean {
    return BUILT_IN.has(name) || Object.hasOwn(this.params, name);
  }

  /** A built-in name that nothing else is likely to be called. */
  isDistinct(name: string): boolean {
    return BUILT_IN.has(name) && !EVERYDAY.test(name);
  }

  isUnderEnv(name: string): boolean {
    return Object.hasOwn(this.env, name);
  }

  /** Notes a variable that the script gets from a file which it sources. */
  addVariable(name: string): void {
    this.sourced.add(name);
  }

  /** Whether a process has a variable of this name that is not one of ours. */
  isVariable(name: string): boolean {
    return this.isUnderEnv(name) || this.sourced.has(name);
  }

  /** Whether a script starts with a variable of this name. */
  isGiven(name: string): boolean {
    return this.isOurs(name) || this.isVariable(name);
  }

  /** Whether `env` gives one of our names another value than its placeholder has. */
  isOverridden(name: string): boolean {
    return this.isOurs(name) && this.isUnderEnv(name) && this.env[name] !== `\${${name}}`;
  }

  /** The name of ours that was probably meant by one that is not. */
  nearMissOf(typed: string): string | undefined {
    if (this.isOurs(typed) || isInherited(typed) || SET_BY_SHELL.test(typed)) return undefined;
    if (!this.nearest.has(typed)) this.nearest.set(typed, this.search(bare(typed)));
    return this.nearest.get(typed);
  }

  private search(typed: string): string | undefined {
    // Most tasks have no unknown name, and a push may hold thousands of them.
    this.byBare ??= new Map([...BUILT_IN, ...Object.keys(this.params)].map((name) => [bare(name), name]));
    const known = this.byBare.get(typed) ?? this.byBare.get(typed.replace(PLAN_OR_BUSINESS_DAY, 'sys$1day'));
    return known ?? [...this.byBare].find(([name]) => isSlip(typed, name))?.[1];
  }
}
