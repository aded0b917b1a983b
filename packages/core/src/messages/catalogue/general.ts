import { type Area, withParams } from '../entry';

export const general = {
  /** Text that is not ours to translate: a driver's error, a user's comment, what 0.1.0 stored. */
  verbatim: withParams(
    (p: { text: string }) => p.text,
    (p) => p.text,
  ),
  about: withParams(
    (p: { subject: string; message: string }) => `${p.subject}: ${p.message}`,
    (p) => `${p.subject}：${p.message}`,
  ),
  sentences: withParams(
    (p: { parts: string[] }) => p.parts.join(' '),
    // Chinese has no space after its own punctuation.
    (p) => p.parts.reduce((text, part) => text + (/(^|[。？！：；）])$/.test(text) ? '' : ' ') + part, ''),
  ),
  list: withParams(
    (p: { items: string[] }) => p.items.join(', '),
    (p) => p.items.join('、'),
  ),
  /** One of zod's own messages, which zod translates. */
  invalid_value: withParams(
    (p: { en: string; zh: string }) => p.en,
    (p) => p.zh,
  ),
  invalid_type: withParams(
    (p: { en: string; expected: string }) => p.en,
    (p) => `缺少此值或类型不对，应为 ${p.expected}`,
  ),
  did_you_mean: withParams(
    (p: { name: string }) => `Did you mean "${p.name}"?`,
    (p) => `是否想写“${p.name}”？`,
  ),
} satisfies Area;
