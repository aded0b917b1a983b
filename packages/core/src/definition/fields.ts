import { z } from 'zod';
import { digitsOf, roundedIfExact } from '../exact-number';
import { MAX_DURATION_DAYS, MAX_LIST_LENGTH, MAX_NAME_LENGTH, MAX_TEXT_LENGTH } from '../limits';
import { serializeMessage } from '../messages/serialize';
import { Refusal } from '../refusal';
import { didYouMean } from '../suggestion';
import { DAY, formatDuration, parseDuration } from '../time/duration';

// The kinds of value in a definition. Each takes what people type, and gives one canonical spelling.

export function isMap(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === 'object' && value !== null && !Array.isArray(value) && digitsOf(value) === undefined
  );
}

/** Runs one of our parsers inside zod, where a refusal is an issue. */
export function orIssue<T>(context: z.RefinementCtx, parse: () => T, path: string[] = []): T {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    context.addIssue({ code: 'custom', message: serializeMessage(error.detail), path });
    return z.NEVER;
  }
}

const NOT_TEXT = 'This must be text. Put it in quotes if it starts with { or [, or has ": " in it.';

/** Text, put into its canonical spelling by `respell`, which may refuse it. */
export function text(maxLength = MAX_TEXT_LENGTH, respell = (typed: string) => typed): z.ZodType<string> {
  const read = (typed: string): string => {
    if (typed.length > maxLength)
      throw new Refusal('invalid', `This is longer than ${maxLength} characters.`);
    // PostgreSQL stores neither a NUL nor half of a surrogate pair.
    if (typed.includes('\0') || /\p{Cs}/u.test(typed)) {
      throw new Refusal('invalid', 'This holds a character that is not text.');
    }
    return respell(typed);
  };
  return z.preprocess(
    (given, context) => {
      const value = digitsOf(given) ?? given;
      return typeof value === 'object' || value === undefined
        ? value
        : orIssue(context, () => read(`${value as string | number | boolean}`));
    },
    z.string({ error: ({ input }) => (input === undefined ? 'This is required.' : NOT_TEXT) }),
  );
}

/** A short value with a grammar of its own, such as a time. */
export function spelt(respell: (typed: string) => string): z.ZodType<string> {
  return text(MAX_NAME_LENGTH, respell);
}

export function filled(maxLength: number): z.ZodType<string> {
  return text(maxLength, (typed) => {
    if (typed.trim() === '') throw new Refusal('invalid', 'This is empty.');
    return typed;
  });
}

export function parseName(typed: string): string {
  const name = typed.normalize('NFC').trim();
  if (name.length > MAX_NAME_LENGTH)
    throw new Refusal('invalid', `A name has at most ${MAX_NAME_LENGTH} characters.`);
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u.test(name)) return name;
  throw new Refusal(
    'invalid',
    `"${typed}" is not a valid name. Use letters of any script, digits and _, and after the first also - and a dot.`,
  );
}

export const name = spelt(parseName);

export function duration(least = 1, read = parseDuration): z.ZodType<string> {
  return spelt((typed) => {
    const length = typed === '0' ? 0 : read(typed);
    if (length < least)
      throw new Refusal('invalid', 'This must be longer than zero. Leave it out for the default.');
    if (length > MAX_DURATION_DAYS * DAY)
      throw new Refusal('invalid', `This is over ${MAX_DURATION_DAYS} days.`);
    return formatDuration(length);
  });
}

export function integer(min: number, max: number): z.ZodType<number> {
  const rule = `This must be a whole number from ${min} to ${max}.`;
  return z.preprocess(
    (value) =>
      typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? Number(value) : roundedIfExact(value),
    z.int(rule).min(min, rule).max(max, rule),
  );
}

export const flag: z.ZodType<boolean> = z.preprocess((value) => {
  if (typeof value !== 'string') return value;
  if (/^(true|yes|on)$/i.test(value)) return true;
  return /^(false|no|off)$/i.test(value) ? false : value;
}, z.boolean('This must be true or false.'));

/** Letter case, `-` for `_` and Digdag's trailing `>` make no difference to a keyword. */
export function bareKeyword(word: string): string {
  return word.toLowerCase().replace(/[-_ >]/g, '');
}

function keywordFinder(keywords: readonly string[]): (typed: string) => string {
  const byBare = new Map(keywords.map((word) => [bareKeyword(word), word]));
  return (typed) => byBare.get(typed) ?? byBare.get(bareKeyword(typed)) ?? typed;
}

export function choice<const T extends string>(options: readonly T[]): z.ZodType<T> {
  const find = keywordFinder(options);
  const error = ({ input }: { input?: unknown }): string =>
    `This must be one of ${options.join(', ')}.${typeof input === 'string' ? didYouMean(input, options) : ''}`;
  return z.preprocess(
    (value) => (typeof value === 'string' ? find(value) : value),
    z.enum(options, { error }),
  );
}

/** A list without repeats. One entry needs no brackets, and empty entries are dropped. */
export function list<T>(entry: z.ZodType<T>, maxLength = MAX_LIST_LENGTH): z.ZodType<T[]> {
  return z.preprocess(
    (value, context) => {
      const entries: unknown[] = Array.isArray(value) ? value.filter((item) => item !== null) : [value];
      if (entries.length > maxLength) context.addIssue(`This has more than ${maxLength} entries.`);
      return entries;
    },
    z
      .array(entry)
      .overwrite((entries) => [...new Map(entries.map((item) => [JSON.stringify(item), item])).values()]),
  );
}

/** Names that the user chooses, each with a text. An empty value is the empty text. */
export function textsByName(
  pattern: RegExp,
  rule: string,
  value = text(),
): z.ZodType<Record<string, string>> {
  return z.preprocess(
    (map, context) => {
      if (!isMap(map)) return map;
      const entries = Object.entries(map);
      if (entries.length > MAX_LIST_LENGTH)
        context.addIssue(`This has more than ${MAX_LIST_LENGTH} entries.`);
      for (const [key] of entries) {
        if (pattern.test(key) && key.length <= MAX_NAME_LENGTH && key !== '__proto__') continue;
        context.addIssue({ code: 'custom', path: [key], message: `This name is not allowed. ${rule}` });
      }
      return Object.fromEntries(entries.map(([key, entry]) => [key, entry ?? '']));
    },
    z.record(z.string(), value, 'This must be a map of names to values.'),
  );
}

/** A map of known settings. `hints` explain the keys that people put here by mistake. */
export function settings<Shape extends z.ZodRawShape>(
  shape: Shape,
  hints: Record<string, string> = {},
): z.ZodType<z.output<z.ZodObject<Shape, z.core.$strict>>> {
  const keys = Object.keys(shape);
  const find = keywordFinder([...keys, ...Object.keys(hints)]);
  const explain = (key: string): string => {
    const advice = Object.hasOwn(hints, key) ? ` ${hints[key]}` : didYouMean(key, keys);
    return `"${key}" is not a setting here.${advice || ` The settings are ${keys.join(', ')}.`}`;
  };
  const error = (issue: z.core.$ZodRawIssue): string =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.slice(0, 5).map(explain).join(' ')
      : `This must be a map of settings, such as ${keys.slice(0, 4).join(', ')}, each followed by ":" and a space.`;

  return z.preprocess(
    (map, context) => {
      if (!isMap(map)) return map;
      const respelt = new Map<string, unknown>();
      for (const [typed, value] of Object.entries(map)) {
        const key = find(typed);
        if (respelt.has(key))
          context.addIssue({ code: 'custom', path: [typed], message: 'This is set twice.' });
        if ((value !== null && value !== undefined) || !Object.hasOwn(shape, key)) respelt.set(key, value);
      }
      return Object.fromEntries(respelt);
    },
    z.strictObject(shape, { error }),
  );
}

/** A check that a map has one of `keys`, and only one. */
export function exactlyOne(
  keys: readonly string[],
  offered = keys,
): (map: object, context: z.RefinementCtx) => void {
  return (map, context) => {
    const [first, second] = keys.filter((key) => key in map);
    if (!first) context.addIssue(`This needs one of ${offered.join(', ')}.`);
    if (second)
      context.addIssue({ code: 'custom', path: [second], message: `Keep either ${first} or ${second}.` });
  };
}
