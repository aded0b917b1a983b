import { isDateInCode } from '@daywheel/core/parameters/date-expression';
import { placeholdersIn } from '@daywheel/core/parameters/placeholders';
import { dataNameOf, variableNamedBy } from '@daywheel/core/parameters/project-variables';
import { isPlainVariable, plainInSql } from '@daywheel/core/parameters/variables';
import { lineBreaksIn } from '@daywheel/core/sql/split';
import { splitTemplate } from '@daywheel/workflow/expressions/template';
import { standsForUnset, VARYING } from './names';
import { MAX_SCRIPT_LENGTH, type SqlScript } from './script';

/** A letter without a case, which every dialect takes into a name and nobody's SQL has. */
const MARK = /\u01C2(\d+)\u01C2/g;

export function isMark(word: string): boolean {
  return word !== '' && word.replace(MARK, '') === '';
}

/** A name with `*` for each of its marks. */
export function withoutMarks(name: string): string {
  return name.replace(MARK, VARYING);
}

/**
 * A script as a parser can read it. What is known before a run is filled in, and the other placeholders become marks
 * that pass for names. Each has a mark of its own, so that dropping last week's table does not undo today's.
 */
export class FilledText {
  text = '';
  private readonly marked: string[] = [];
  /** Where values were filled in, and how many more line breaks each has than its placeholder. */
  private readonly shifts: { end: number; lines: number }[] = [];
  private readonly expanding = new Set<string>();
  private filledIn = 0;

  constructor(private readonly script: SqlScript) {
    this.add(script.text);
  }

  /** The line of the script as it was written. */
  lineAt(index: number): number {
    const shifted = this.shifts.reduce((sum, { end, lines }) => sum + (end <= index ? lines : 0), 0);
    return 1 + lineBreaksIn(this.text.slice(0, index)) - shifted;
  }

  /** Turns the marks in a part of the text back into placeholders. */
  asWritten(part: string): string {
    return part.replace(MARK, (mark, number: string) => this.marked[Number(number)] ?? mark);
  }

  private add(text: string): void {
    if (this.script.placeholders !== 'workflow') return this.addWithPlaceholders(text);
    for (const part of splitTemplate(text)) {
      if (typeof part !== 'string') this.addValue(`\${${part.expression}}`, part.expression.trim());
      else this.addWithPlaceholders(part);
    }
  }

  private addWithPlaceholders(text: string): void {
    let position = 0;
    for (const { index, written, literal, name, variable, date } of placeholdersIn(text)) {
      if (date !== undefined && !isDateInCode(date)) continue;
      this.text += text.slice(position, index);
      position = index + written.length;
      if (literal === undefined) this.addValue(written, variable ? dataNameOf(variable) : name);
      else this.text += literal;
    }
    this.text += text.slice(position);
  }

  /** A project's variable that is not plain is a bind parameter, unless it stands in a quoted name. */
  private isWrittenIn(name: string, value: string): boolean {
    if (!variableNamedBy(name) || standsForUnset(value) || isPlainVariable(value, plainInSql('')))
      return true;
    const line = this.text.slice(this.text.lastIndexOf('\n') + 1);
    return line.split(/["`]/).length % 2 === 0;
  }

  private addValue(written: string, name = ''): void {
    const { variables = {} } = this.script;
    const start = this.text.length;
    let lines = -lineBreaksIn(written);
    if (
      Object.hasOwn(variables, name) &&
      !this.expanding.has(name) &&
      this.isWrittenIn(name, variables[name]!)
    ) {
      // Values that name each other can grow without end.
      this.filledIn += variables[name]!.length + 1;
      if (this.filledIn > MAX_SCRIPT_LENGTH) throw new RangeError('The values are too long.');
      this.expanding.add(name);
      this.add(variables[name]!);
      this.expanding.delete(name);
      if (this.expanding.size === 0) lines += lineBreaksIn(this.text.slice(start));
    } else {
      if (!this.marked.includes(written)) this.marked.push(written);
      this.text += `\u01C2${this.marked.indexOf(written)}\u01C2`;
    }
    if (lines !== 0 && this.expanding.size === 0) this.shifts.push({ end: this.text.length, lines });
  }
}
