import { msg } from '@daywheel/core/messages/message';
import { parseMessage } from '@daywheel/core/messages/serialize';
import {
  fillExpression,
  variablesInExpression,
  variablesNamedIn,
} from '@daywheel/core/parameters/project-variables';
import { environmentOf } from '@daywheel/core/parameters/render';
import { valuesNamedIn } from '@daywheel/core/parameters/value-sources';
import { variablesFor } from '@daywheel/core/parameters/variables';
import { Refusal } from '@daywheel/core/refusal';
import type { Config } from '@daywheel/workflow/config';
import type { Attempt } from '../attempt';

/** What shows that an expression's author has thought of the value not being there. */
const GUARD_AFTER = /^\s*(\?\?|\?\.|[=!]==?\s*(undefined|null)\b)/;
const GUARD_BEFORE = /(\btypeof|\b(undefined|null)\s*[=!]==?)\s*$/;

/**
 * To JavaScript, `undefined > 0` is just false, so a misspelt name would skip the task for ever. Each value that is not
 * there is replaced by a call that notes its name, which leaves `a && b` free to guard it too.
 */
function withAbsencesNoted({ values }: Attempt, expression: string): string {
  let code = expression;
  for (const { index, written, keys } of valuesNamedIn(expression).reverse()) {
    const depth = keys[0] === 'up' ? 3 : 2;
    const name = keys.slice(0, depth).join('.');
    values.check(name);
    if (keys.length < depth) continue;
    const [before, after] = [code.slice(0, index), code.slice(index + written.length)];
    const isGuarded = written.includes('?.') || GUARD_AFTER.test(after) || GUARD_BEFORE.test(before);
    if (values.note(name) === undefined && !isGuarded)
      code = `${before}(_absent.push(${JSON.stringify(name)}), '')${after}`;
  }
  return code;
}

async function variablesOf(attempt: Attempt, expression: string): Promise<Config> {
  const { values, projectVariables, version, claim } = attempt;
  const { params } = version.definition;
  const texts = [expression, ...Object.values(params ?? {})].join('\n');
  await values.fetch({ up: /\bup\b/.test(texts), previous: /\bprevious\b/.test(texts) });
  const { up, previous } = values.sources.asVariables();
  // An upstream that was skipped or has failed has no values, and `up.it.name ?? 0` must still work.
  for (const {
    keys: [root, task = ''],
  } of valuesNamedIn(expression))
    if (root === 'up') up[task] ??= {};
  // A parameter that lacks its value fails the attempt only if the expression uses it. The code may never run.
  const usesParams = Object.keys(params ?? {}).some((name) =>
    new RegExp(`(?<![\\w.])${name}\\b`).test(expression),
  );
  if (usesParams) await projectVariables.fetch(Object.values(params!).flatMap(variablesNamedIn));
  const variables = variablesFor(
    await attempt.context(),
    params,
    claim.params ?? {},
    undefined,
    usesParams ? values.textOf : undefined,
    usesParams ? projectVariables.valueOf : undefined,
  );
  return { ...environmentOf(variables), up, previous, _absent: [] } as Config;
}

/** A variable is a string. Alone, one that is `true` or `false` is a switch. */
async function withProjectVariables({ projectVariables }: Attempt, written: string): Promise<string> {
  const names = variablesInExpression(written);
  await projectVariables.fetch(names);
  const lone = written.trim() === `\${var:${names[0]}}` && names[0] && projectVariables.valueOf(names[0]);
  return lone === 'true' || lone === 'false' ? lone : fillExpression(written, projectVariables.valueOf);
}

/** Judges a task's `when`, in the sandbox in which workflows evaluate their expressions. */
export async function isRuledOut(attempt: Attempt): Promise<boolean> {
  const { when } = attempt.version.definition;
  if (when === undefined || attempt.claim.parentId !== null) return false;
  const expression = await withProjectVariables(attempt, when);
  const { Sandbox } = await import('@daywheel/workflow/expressions/sandbox');
  const variables = await variablesOf(attempt, expression);
  const code = `((it) => [typeof it === 'boolean' ? it : String(it).slice(0, 100), _absent[0]])((${withAbsencesNoted(attempt, expression)}\n))`;
  const sandbox = await Sandbox.open(attempt.version.timezone);
  let answer: string;
  try {
    answer = sandbox.evaluate(code, variables, when);
  } finally {
    sandbox.close();
  }
  const [result, absent] = JSON.parse(answer) as [boolean | string, string | null];
  if (absent) throw new Refusal('invalid', attempt.values.sources.explainAbsence(absent, `(${absent} ?? 0)`));
  if (typeof result === 'boolean') return !result;
  throw new Refusal('invalid', msg('when_not_boolean', { result }));
}

/** A `when` that ended the wait for data stands even if it is true by now, or the task would run without its data. */
export async function isSkipped(attempt: Attempt): Promise<boolean> {
  const { when, wait_for: wait } = attempt.version.definition;
  if (when === undefined || attempt.claim.parentId !== null) return false;
  if (await isRuledOut(attempt)) return true;
  const answer = wait && parseMessage(await attempt.ask('endOfWait', {}));
  if (answer?.mainCode === 'probe_when_failed') throw new Refusal('invalid', answer);
  return answer?.mainCode === 'probe_not_needed';
}
