import { gunzipSync, gzipSync } from 'node:zlib';
import { type Code, Message } from '@daywheel/core/messages/message';

// Copying to another thread or to the database would turn a message into a plain object, so it is marked first.

interface Marked {
  $message: Code;
  params?: Record<string, unknown>;
}

export function encodeWithMessages(value: unknown): Buffer {
  const mark = (_key: string, item: unknown): unknown =>
    item instanceof Message ? ({ $message: item.code, params: item.params } satisfies Marked) : item;
  // A large answer repeats itself, and travels through the main thread and the database.
  return gzipSync(JSON.stringify(value, mark), { level: 1 });
}

/** The length before compression, with which gzip ends. */
export function decodedLength({ buffer, byteOffset, length }: Uint8Array): number {
  return new DataView(buffer).getUint32(byteOffset + length - 4, true);
}

/** In place, since a reviver makes parsing a large answer several times slower. */
function unmarked(item: unknown): unknown {
  if (typeof item !== 'object' || item === null) return item;
  const parts = item as Record<string, unknown>;
  for (const key of Object.keys(parts)) if (typeof parts[key] === 'object') parts[key] = unmarked(parts[key]);
  const { $message, params } = item as Partial<Marked>;
  return $message ? new Message($message, params) : item;
}

export function decodeWithMessages(bytes: Uint8Array): unknown {
  return unmarked(JSON.parse(gunzipSync(bytes).toString()));
}
