// JavaScript would turn 1234567890123456789 into ...6800, 1.10 into 1.1 and 007 into 7. Such a number is held as
// a small map with its digits, which survives JSON.stringify and PostgreSQL's jsonb.

/** A private-use character, so that no map of a user's is taken for a number. */
export const DIGITS_KEY = '\uE001';

export type ExactNumber = { [DIGITS_KEY]: string };

/** A plain number wherever that is written with the same digits again. */
export function exactNumber(digits: string): number | ExactNumber {
  return String(Number(digits)) === digits ? Number(digits) : { [DIGITS_KEY]: digits };
}

/** Undefined for anything but an exact number. */
export function digitsOf(value: unknown): string | undefined {
  const digits = (value as Partial<ExactNumber> | null | undefined)?.[DIGITS_KEY];
  return typeof digits === 'string' ? digits : undefined;
}

/** For a setting that counts something, where 3.0 and 03 are 3. Any other value stays as it is. */
export function roundedIfExact(value: unknown): unknown {
  const digits = digitsOf(value);
  return digits === undefined ? value : Number(digits);
}

/** Whether it is a whole number that would get other digits as a JavaScript number. */
export function isLongInteger(digits: string): boolean {
  return /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits));
}

/** Null for what JSON could only write with other digits: 007, 0x1F and +86138 are codes rather than amounts. */
export function jsonSpelling(digits: string): string | null {
  const spelt = digits.replace(/^(-?)\.(?=\d)/, (_, sign: string) => `${sign}0.`).replace(/\.(?=$|e)/i, '');
  return /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?$/i.test(spelt) ? spelt : null;
}
