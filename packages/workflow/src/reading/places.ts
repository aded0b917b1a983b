import { about, type Message } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';

import type { Config, Value } from '../config';

export interface Place {
  file: string;
  line: number;
}

// Kept beside the maps, so that they stay plain JSON.
const places = new WeakMap<Config, Map<string, Place>>();

export function setAt(config: Config, key: string, value: Value, place: Place): void {
  // Not an assignment, which would treat the key `__proto__` differently.
  Object.defineProperty(config, key, { value, enumerable: true, writable: true, configurable: true });
  places.set(config, (places.get(config) ?? new Map<string, Place>()).set(key, place));
}

/** Where a key was written. Steps that a script adds were written nowhere. */
export function placeOf(config: Config, key: string): Place {
  return places.get(config)?.get(key) ?? { file: '', line: 1 };
}

export function refusalAt(place: Place, message: Message): Refusal {
  return new Refusal('invalid', about(`${place.file}:${place.line}`, message), [{ ...place, message }]);
}
