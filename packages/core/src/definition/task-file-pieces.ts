// Parsing YAML holds some twenty times the text's size, so a long task file is read a piece at a time.

const PIECE_LENGTH = 64 * 1024;
/** The line `tasks:`, and the indentation of the first task. */
const OPENING = /^tasks: *(?:#.*)?\n(?=(?: *(?:#.*)?\n){0,100}( +)[\w"'])/m;

export interface Piece {
  /** A task file of its own: some of the tasks, with all that stands before and after `tasks`. */
  text: string;
  /** How many lines further down its tasks stand in the whole file. */
  linesSkipped: number;
  /** Its part of all the tasks' text. */
  share: number;
}

function search(source: string, pattern: string, from: number): number {
  const expression = new RegExp(pattern, 'g');
  expression.lastIndex = from;
  const found = expression.exec(source);
  return found ? found.index + 1 : source.length;
}

/**
 * Cuts before lines that look like a task's name. A cut inside a quoted text or a flow leaves a piece that does not
 * parse. Gives nothing for a file that is short, or is laid out otherwise.
 */
export function* piecesOf(source: string): Generator<Piece> {
  const opening = source.length > 2 * PIECE_LENGTH && OPENING.exec(source);
  if (!opening) return;
  const start = opening.index + opening[0].length;
  const end = search(source, '\\n[^\\s#]', start);
  const [head, tail] = [source.slice(0, start), source.slice(end)];
  if (head.length + tail.length > PIECE_LENGTH / 2) return;
  for (let from = start, linesSkipped = 0; from < end;) {
    const until = Math.min(end, search(source, `\\n${opening[1]}[\\w"']`, from + PIECE_LENGTH));
    const tasks = source.slice(from, until);
    yield { text: head + tasks + tail, linesSkipped, share: tasks.length / (end - start) };
    linesSkipped += tasks.split('\n').length - 1;
    from = until;
  }
}
