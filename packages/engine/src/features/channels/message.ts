import type { AlertEvent, AlertView } from '@daywheel/core/api/alerts';
import type { Language } from '@daywheel/core/messages/language';
import { msg, translate } from '@daywheel/core/messages/message';

/** One delivery. Its id stays the same when it is tried again. */
export interface Notice {
  id: number;
  event: AlertEvent;
  alert: AlertView;
  link: string;
}

/** What a channel is told, in no format yet. All of it but the links may be users' text. */
export interface Notification {
  project: string;
  environment: string;
  language: Language;
  title: string;
  lines: string[];
  /** For a digest: the first of its alerts, and how many it has in all. */
  digest?: { entries: { text: string; link: string }[]; total: number };
  log: string[];
  link: string;
  notices: Notice[];
}

const bytesOf = (lines: string[]): number => Buffer.byteLength(lines.join('\n'));

/** The longest start of `text` that has at most this many bytes, in whole characters. */
function cut(text: string, bytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes));
  return read < text.length ? `${text.slice(0, read)}…` : text;
}

/**
 * The message as plain text of at most `maxBytes`. The title and the link always stay;
 * the log gives way first, from its top, and then the last entries and lines.
 */
export function plainText(
  message: Notification,
  maxBytes: number,
  escape = (text: string): string => text,
): string {
  const fit = (line: string): string => cut(escape(line), Math.floor(maxBytes / 4));
  const lines = [message.title, ...message.lines].map(fit);
  const log = message.log.map(fit);
  const total = message.digest?.total ?? 0;
  const entries = message.digest?.entries.map(({ text, link }) => `- ${fit(text)}\n  ${link}`) ?? [];
  const whole = (): string[] => [
    ...lines,
    ...entries,
    ...(total > entries.length
      ? [`- ${translate(msg('digest_more', { count: total - entries.length }), message.language)}`]
      : []),
    ...(log.length > 0 ? ['', translate(msg('log_ends'), message.language), ...log] : []),
    '',
    message.link,
  ];
  while (bytesOf(whole()) > maxBytes && log.length > 0) log.shift();
  while (bytesOf(whole()) > maxBytes && entries.length > 0) entries.pop();
  while (bytesOf(whole()) > maxBytes && lines.length > 1) lines.pop();
  return whole().join('\n');
}
