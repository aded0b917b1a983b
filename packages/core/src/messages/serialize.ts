import { CATALOGUE } from './catalogue';
import { type Code, mapParams, Message, type Prose, verbatim } from './message';

// A message as text, for a column of the database, another thread, or zod, whose messages are strings.

interface Serialized {
  code: string;
  params?: Record<string, unknown>;
}

export function serializeMessage(message: Message | Prose): string {
  return typeof message === 'string' ? message : JSON.stringify(message);
}

/** Any other text, such as the English that 0.1.0 stored, is a message that says just that. */
export function parseMessage(text: string): Message;
export function parseMessage(text: string | null): Message | null;
export function parseMessage(text: string | null): Message | null {
  if (text === null) return null;
  if (!text.startsWith('{"code":"')) return verbatim(text);
  try {
    return revive(JSON.parse(text) as Serialized);
  } catch {
    return verbatim(text);
  }
}

function revive(serialized: Serialized): Message {
  const { code, params } = serialized;
  // A later version may have stored it.
  if (!Object.hasOwn(CATALOGUE, code) || (typeof CATALOGUE[code as Code].en === 'function' && !params))
    return verbatim(JSON.stringify(serialized));
  return new Message(
    code as Code,
    mapParams(params, (value) =>
      typeof value === 'object' && value !== null && 'code' in value ? revive(value as Serialized) : value,
    ),
  );
}
