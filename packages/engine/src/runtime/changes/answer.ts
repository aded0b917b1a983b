import { writeJson } from '@daywheel/core/json';
import { translateAll } from '@daywheel/core/messages/answers';
import type { Language } from '@daywheel/core/messages/language';
import { decodeWithMessages } from './encoding';

/** The plan's answer, and what the last turn added to it. */
export class StoredAnswer {
  constructor(
    readonly planned: Uint8Array,
    readonly patch: Uint8Array | null = null,
  ) {}
}

export function decodeAnswer({ planned, patch }: StoredAnswer): object {
  return Object.assign(decodeWithMessages(planned) as object, patch && decodeWithMessages(patch));
}

/** The body of the API's answer. */
export function renderAnswer(answer: StoredAnswer, language: Language): Uint8Array {
  return new TextEncoder().encode(writeJson(translateAll(decodeAnswer(answer), language)));
}
