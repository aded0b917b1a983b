import { lineBreaksIn, splitScript } from '@daywheel/core/sql/split';
import { type Dialect, isBlank, tokensOf } from '@daywheel/core/sql/tokens';
import type { Statement } from './session';

/** For a server that takes one statement at a time. Each comes without the comments around it, and with its first line. */
export function* oneByOne(batches: Statement[], dialect: Dialect): Generator<{ text: string; line: number }> {
  for (const batch of batches) {
    for (const { text, line, dataAt } of splitScript(batch.text, dialect, batch.line)) {
      if (isBlank(text, dialect)) continue;
      let start: number | undefined;
      let end = text.length;
      for (const token of tokensOf(text.slice(0, dataAt), dialect, /\w+|\S/.source)) {
        // A comment that is never closed stays, for the server to refuse.
        if (token.kind === 'comment' && isBlank(token.text, dialect)) continue;
        start ??= token.start;
        if (dataAt === undefined) end = token.end;
      }
      yield { text: text.slice(start, end), line: line + lineBreaksIn(text.slice(0, start)) };
    }
  }
}
