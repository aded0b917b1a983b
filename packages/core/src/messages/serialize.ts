import { type Code, mapParams, Message, translate, verbatim } from './message';

// A message as text, for a column of the database, another thread, or zod, whose messages are strings.

interface Serialized {
  code: string;
  params?: Record<string, unknown>;
}

export function serializeMessage(message: Message): string {
  return JSON.stringify(message);
}

/** Any other text, such as the English that 0.1.0 stored, is a message that says just that. */
export function parseMessage(text: string): Message;
export function parseMessage(text: string | null): Message | null;
export function parseMessage(text: string | null): Message | null {
  if (text === null) return null;
  if (!text.startsWith('{"code":"')) return verbatim(text);
  try {
    const message = revive(JSON.parse(text) as Serialized);
    // This throws unless the code is known and the parameters fit. A later version may have stored others.
    translate(message, 'en');
    return message;
  } catch {
    return verbatim(text);
  }
}

function revive({ code, params }: Serialized): Message {
  return new Message(
    code as Code,
    mapParams(params, (value) =>
      typeof value === 'object' && value !== null && 'code' in value ? revive(value as Serialized) : value,
    ),
  );
}
