import { Script } from 'node:vm';

import { type Message, msg } from '@daywheel/core/messages/message';
import { fillExpression, variableNamedBy } from '@daywheel/core/parameters/project-variables';
import { expressionsIn } from '../expressions/template';

/** Reports the first `${...}` that is not JavaScript. It compiles them, and runs nothing. */
export function checkExpressions(
  template: string,
  report: (message: Message, linesIn: number) => void,
): void {
  const broken = expressionsIn(template).find((expression) => !compiles(expression));
  if (broken === undefined) return;
  const linesIn = template.slice(0, template.indexOf(`\${${broken}}`)).split('\n').length - 1;
  report(msg('not_javascript', { expression: broken.slice(0, 100) }), linesIn);
}

function compiles(expression: string): boolean {
  if (variableNamedBy(expression)) return true;
  try {
    new Script(`(${fillExpression(expression, () => '')}\n)`);
    return true;
  } catch {
    return false;
  }
}
