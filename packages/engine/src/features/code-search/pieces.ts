/** As in the column `code_piece.signature`. */
const SIGNATURE_BITS = 4096;
/** A piece of code this long sets about a third of the bits. */
const PIECE_LENGTH = 8192;
const UNSIGNED_LENGTH = SIGNATURE_BITS / 8;

export interface Piece {
  firstLine: number;
  signature: string | null;
  content: string;
}

/**
 * A bit for each run of three bytes, in any case, written as PostgreSQL reads a `bit`. A text can contain another only
 * if it has all of its bits. This does the work of `pg_trgm`, which a user's PostgreSQL may lack.
 */
export function signatureOf(text: string): string {
  const bits = Buffer.alloc(SIGNATURE_BITS / 8);
  const bytes = Buffer.from(text.toLowerCase());
  for (let at = 2; at < bytes.length; at++) {
    const run = (bytes[at - 2]! << 16) | (bytes[at - 1]! << 8) | bytes[at]!;
    const bit = (Math.imul(run, 0x9e3779b1) >>> 16) % SIGNATURE_BITS;
    bits[bit >> 3]! |= 1 << (bit & 7);
  }
  return `x${bits.toString('hex')}`;
}

/** Cuts a text between lines. */
export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  for (let [from, firstLine] = [0, 1]; from < text.length;) {
    const end = text.indexOf('\n', from + PIECE_LENGTH) + 1 || text.length;
    const content = text.slice(from, end);
    pieces.push({
      firstLine,
      content,
      signature: content.length > UNSIGNED_LENGTH ? signatureOf(content) : null,
    });
    if (end < text.length) firstLine += content.split('\n').length - 1;
    from = end;
  }
  return pieces;
}
