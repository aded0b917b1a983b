import { Script } from 'node:vm';

import { expressionsIn } from '../expressions/template';

/** Reports the first `${...}` that is not JavaScript. It compiles them, and runs nothing. */
export function checkExpressions(template: string, report: (message: string, linesIn: number) => void): void {
  const broken = expressionsIn(template).find((expression) => !compiles(expression));
  if (broken === undefined) return;
  const linesIn = template.slice(0, template.indexOf(`\${${broken}}`)).split('\n').length - 1;
  report(`\${${broken.slice(0, 100)}} is not JavaScript. For a shell's own variables, write $NAME.`, linesIn);
}

function compiles(expression: string): boolean {
  try {
    new Script(`(${expression}\n)`);
    return true;
  } catch {
    return false;
  }
}
