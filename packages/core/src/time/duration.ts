import { msg } from '../messages/message';
import { Refusal } from '../refusal';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS: [spelling: RegExp, size: number][] = [
  [/^(w|weeks?|周)$/, 7 * DAY],
  [/^(d|days?|天)$/, DAY],
  [/^(h|hrs?|hours?|小时)$/, HOUR],
  [/^(m|mins?|minutes?|分钟?)$/, MINUTE],
  [/^(s|secs?|seconds?|秒)$/, SECOND],
  [/^ms$/, 1],
];

/** The terms of a duration: `1h30m` is one of an hour's size and thirty of a minute's. */
export function durationTerms(text: string): { count: number; size: number }[] {
  const terms = text
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .split(/(?<=\p{L})\s*(?=\d)/u);
  return terms.map((term) => {
    const [, count, unit = ''] = /^(\d+(?:\.\d+)?)\s*(\p{L}*)$/u.exec(term) ?? [];
    const size = UNITS.find(([spelling]) => spelling.test(unit))?.[1];
    if (size) return { count: Number(count), size };
    throw new Refusal(
      'invalid',
      count && !unit ? msg('duration_lacks_unit', { text, count }) : msg('not_duration', { text }),
    );
  });
}

export function parseDuration(text: string): number {
  return Math.round(durationTerms(text).reduce((sum, { count, size }) => sum + count * size, 0));
}

const WRITTEN_UNITS = Object.entries({ d: DAY, h: HOUR, m: MINUTE, s: SECOND, ms: 1 });

export function formatDuration(duration: number): string {
  let rest = Math.round(duration);
  let text = '';
  for (const [unit, size] of WRITTEN_UNITS) {
    if (rest >= size) text += `${Math.floor(rest / size)}${unit}`;
    rest %= size;
  }
  return text || '0s';
}
