import { isDecimal, scaledAlike } from '@daywheel/core/checks/decimal';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { type Rows, textOf } from './results';

/** As text, so that a number keeps its digits. Null for NULL, and undefined if there is no row. */
export function firstCellOf({ columns, rows: [row], count }: Rows): string | null | undefined {
  if (columns.length === 0 && count === 0) throw new Refusal('invalid', msg('query_gives_no_result'));
  if (!row) return undefined;
  const [cell = null] = row;
  // MySQL sends a BIT(1) as one byte.
  if (Buffer.isBuffer(cell) && cell.length === 1 && cell[0]! < 2) return String(cell[0]);
  return cell === null ? null : textOf(cell);
}

/** Other text is refused, since a status such as "pending" must not count as true. */
export function truthOf(cell: string | null): boolean {
  if (cell === null || /^(f|false)$/i.test(cell)) return false;
  if (/^(t|true)$/i.test(cell)) return true;
  if (!isDecimal(cell)) throw new Refusal('invalid', msg('query_gave_no_truth', { value: cell }));
  return scaledAlike(cell)[0] !== 0n;
}
