import { type Code, Message } from '@daywheel/core/messages/message';

// Copying to another thread or to the database would turn a message into a plain object, so it is marked first.

interface Marked {
  $message: Code;
  params?: Record<string, unknown>;
}

export function encodeWithMessages(value: unknown): Buffer {
  const mark = (_key: string, item: unknown): unknown =>
    item instanceof Message ? ({ $message: item.code, params: item.params } satisfies Marked) : item;
  return Buffer.from(JSON.stringify(value, mark));
}

export function decodeWithMessages(bytes: Uint8Array): unknown {
  return JSON.parse(new TextDecoder().decode(bytes), (_key, item: Partial<Marked> | null) =>
    item?.$message ? new Message(item.$message, item.params) : item,
  );
}
