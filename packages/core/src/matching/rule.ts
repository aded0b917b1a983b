import { MAX_DURATION_DAYS } from '../limits';
import { msg } from '../messages/message';
import { Refusal } from '../refusal';
import { DAY, durationTerms, formatDuration, HOUR } from '../time/duration';

export const MATCHES = ['period', 'since_previous', 'earlier', 'nearest'] as const;
export type Match = (typeof MATCHES)[number];

/** Which of an upstream's instances a dependency waits for. */
export interface MatchRule {
  match?: Match;
  offset?: string;
}

/** Calendar days are kept apart from elapsed time, because a day may have 23 or 25 hours. */
export interface Offset {
  days: number;
  elapsed: number;
}

export function parseOffset(text: string): Offset {
  const typed = text.normalize('NFKC').trim();
  const unsigned = typed.replace(/^[-+−]/, '');
  const sign = typed.startsWith('+') ? 1 : -1;
  const offset = { days: 0, elapsed: 0 };
  for (const { count, size } of durationTerms(unsigned)) {
    if (!Number.isInteger(count)) throw new Refusal('invalid', msg('offset_not_whole', { text }));
    if (size >= DAY) offset.days += (sign * count * size) / DAY;
    else offset.elapsed += sign * count * size;
  }
  const length = Math.abs(offset.days * DAY + offset.elapsed);
  if (length > 0 && unsigned === typed) {
    throw new Refusal('invalid', msg('offset_needs_sign', { text, offset: typed }));
  }
  if (length > MAX_DURATION_DAYS * DAY)
    throw new Refusal('invalid', msg('offset_too_long', { text, limit: MAX_DURATION_DAYS }));
  return offset;
}

export function formatOffset({ days, elapsed }: Offset): string {
  const hours = Math.trunc(Math.abs(elapsed) / HOUR);
  const rest = Math.abs(elapsed) % HOUR;
  const terms = [days && `${Math.abs(days)}d`, hours && `${hours}h`, rest && formatDuration(rest)];
  return `${days < 0 || elapsed < 0 ? '-' : '+'}${terms.filter(Boolean).join('') || '0d'}`;
}
