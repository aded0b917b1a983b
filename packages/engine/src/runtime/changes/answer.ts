import { deserialize, serialize } from 'node:v8';
import { writeJson } from '@daywheel/core/json';
import { translateAll } from '@daywheel/core/messages/answers';
import type { Language } from '@daywheel/core/messages/language';
import { chunk } from 'es-toolkit/array/chunk';
import { decodedLength, decodeWithMessages, encodeWithMessages } from './encoding';

// An answer can list 200,000 tasks. Long lists are encoded and written a piece at a time, which bounds the memory.

const ITEMS_PER_PIECE = 500;

interface Pieces {
  /** The answer without its long lists. */
  rest: Uint8Array;
  lists: [field: string, pieces: Uint8Array[]][];
}

export function encodeAnswer(answer: object): Buffer {
  const rest: Record<string, unknown> = {};
  const lists: Pieces['lists'] = [];
  for (const [field, value] of Object.entries(answer)) {
    if (Array.isArray(value) && value.length > ITEMS_PER_PIECE)
      lists.push([field, chunk(value, ITEMS_PER_PIECE).map(encodeWithMessages)]);
    else rest[field] = value;
  }
  return serialize({ rest: encodeWithMessages(rest), lists } satisfies Pieces);
}

/** The plan's answer, and what the last turn added to it. */
export class StoredAnswer {
  constructor(
    readonly planned: Uint8Array,
    readonly patch: Uint8Array | null = null,
  ) {}
}

/** About the length of its JSON. */
export function lengthOfAnswer({ planned }: StoredAnswer): number {
  const { rest, lists } = deserialize(planned) as Pieces;
  return lists
    .flatMap(([, pieces]) => pieces)
    .reduce((sum, piece) => sum + decodedLength(piece), decodedLength(rest));
}

function open({ planned, patch }: StoredAnswer): { fields: object; lists: Pieces['lists'] } {
  const { rest, lists } = deserialize(planned) as Pieces;
  const fields = Object.assign(decodeWithMessages(rest) as object, patch && decodeWithMessages(patch));
  return { fields, lists: lists.filter(([field]) => !(field in fields)) };
}

export function decodeAnswer(answer: StoredAnswer): object {
  const { fields, lists } = open(answer);
  const decoded = lists.map(([field, pieces]) => [field, pieces.flatMap(decodeWithMessages)] as const);
  return { ...fields, ...Object.fromEntries(decoded) };
}

/** The body of the API's answer, in a buffer of its own. */
export function renderAnswer(answer: StoredAnswer, language: Language): Uint8Array {
  const { fields, lists } = open(answer);
  const inside = (value: unknown): string => writeJson(translateAll(value, language)).slice(1, -1);
  const opening = inside(fields);
  const parts = [Buffer.from(`{${opening}`)];
  for (const [field, pieces] of lists) {
    parts.push(Buffer.from(`${opening || parts.length > 1 ? ',' : ''}${JSON.stringify(field)}:[`));
    for (const [at, piece] of pieces.entries())
      parts.push(Buffer.from(inside(decodeWithMessages(piece)) + (at < pieces.length - 1 ? ',' : ']')));
  }
  parts.push(Buffer.from('}'));
  const body = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let position = 0;
  for (const part of parts) {
    body.set(part, position);
    position += part.length;
  }
  return body;
}
