import type { z } from 'zod';
import { zhCN } from 'zod/locales';
import { about, type Message, msg } from '../messages/message';
import { parseMessage } from '../messages/serialize';
import type { Problem } from '../refusal';

export function settingAt(path: (string | number)[]): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('');
}

const inChinese = zhCN().localeError;

/** Our schemas give zod serialized messages. Any other is zod's own. */
export function messageOf(issue: z.core.$ZodIssue): Message {
  const message = parseMessage(issue.message);
  if (message.code !== 'verbatim') return message;
  // An issue does not keep its input, so zod would say that it received nothing.
  if (issue.code === 'invalid_type')
    return msg('invalid_type', { en: issue.message, expected: issue.expected });
  const zh = inChinese(issue as z.core.$ZodRawIssue);
  return msg('invalid_value', { en: issue.message, zh: typeof zh === 'string' ? zh : issue.message });
}

/** A problem that names its setting, such as `depends_on[0].offset: ...`. */
export function problemOf(issue: z.core.$ZodIssue): Problem & { path: (string | number)[] } {
  const path = issue.path.map((key) => (typeof key === 'number' ? key : String(key)));
  const setting = settingAt(path);
  return {
    message: setting ? about(setting, messageOf(issue)) : messageOf(issue),
    path: issue.code === 'unrecognized_keys' ? [...path, ...issue.keys.slice(0, 1)] : path,
  };
}
