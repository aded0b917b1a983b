import {
  boolCoreTag,
  DUMP_SCHEMA,
  FAILSAFE_SCHEMA,
  floatCoreTag,
  intCoreTag,
  mapTag,
  mergeTag,
  NOT_RESOLVED,
  nullCoreTag,
  type ScalarTagDefinition,
} from 'js-yaml';
import { digitsOf, exactNumber, jsonSpelling } from '../exact-number';

/** Every value is read as the text that was typed, so that 007 and 1.10 stay as they are. */
export const AS_TYPED = FAILSAFE_SCHEMA.withTags(nullCoreTag, mergeTag);

const keyOf = (key: unknown): unknown => digitsOf(key) ?? key;

/** What JSON writes as a number is one, with the digits that were typed. 007 and 0x1F stay text. */
function readNumber(source: string): unknown {
  const digits = jsonSpelling(source);
  return digits === null ? NOT_RESOLVED : exactNumber(digits);
}

/** For a request's body, in which 1 and "1" differ. */
export const AS_JSON = AS_TYPED.withTags(
  boolCoreTag,
  ...[intCoreTag, floatCoreTag].map((tag) => ({ ...tag, resolve: readNumber })),
  {
    ...mapTag,
    addPair: (map: Record<string, unknown>, key: unknown, value: unknown) =>
      mapTag.addPair(map, keyOf(key), value),
    has: (map: Record<string, unknown>, key: unknown) => mapTag.has(map, keyOf(key)),
  },
);

/** Lets one of the library's tags write the exact numbers that it would read. */
function writingDigits(tag: ScalarTagDefinition): ScalarTagDefinition {
  return {
    ...tag,
    identify(value) {
      const digits = digitsOf(value);
      return digits === undefined ? tag.identify(value) : tag.checkPattern(digits);
    },
    represent: (value) => digitsOf(value) ?? tag.represent(value),
  };
}

export const FOR_WRITING = DUMP_SCHEMA.withTags(
  ...DUMP_SCHEMA.implicitScalarTags.filter(({ tagName }) => /:(int|float)$/.test(tagName)).map(writingDigits),
);
