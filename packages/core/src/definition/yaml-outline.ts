import { type Event, EVENT_ID, getScalarValue, YAMLException } from 'js-yaml';
import { firstIndex } from '../binary-search';
import { MAX_TASK_FILE_LENGTH } from '../limits';
import { msg } from '../messages/message';
import { serializeMessage } from '../messages/serialize';
import { bareKeyword } from './fields';

/** Where a YAML value stands in its file. A map's entry stands at its key. */
export interface Outline {
  position: number;
  hasAnchor: boolean;
  /** Where the text of a scalar starts and ends. */
  text?: [start: number, end: number];
  children: Map<string, Outline> | null;
}

/** What a value costs beyond its text, so that a flood of empty ones counts too. */
const NODE_SIZE = 4;

/** The outline of each document. It also measures what aliases would expand to, before anything expands them. */
export function outlineOf(events: Event[], source: string): Outline[] {
  const anchorSizes = new Map<string, number>();
  let size = 0;
  let index = 0;

  function readValue(): Outline {
    const event = events[index++];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT)
      throw new Error('No value here');
    const anchor = source.slice(event.anchorStart, event.anchorEnd);
    const outline: Outline = { position: event.anchorStart, hasAnchor: anchor !== '', children: null };
    if (event.type === EVENT_ID.ALIAS) {
      size += anchorSizes.get(anchor) ?? 0;
      if (size <= MAX_TASK_FILE_LENGTH) return outline;
      return YAMLException.throwAt(
        source,
        outline.position,
        serializeMessage(msg('yaml_aliases_too_long', { limit: MAX_TASK_FILE_LENGTH })),
      );
    }

    const sizeBefore = size;
    // Until its value ends, an alias of this anchor would contain itself.
    if (anchor) anchorSizes.set(anchor, Infinity);
    size += NODE_SIZE;
    if (event.type === EVENT_ID.SCALAR) {
      outline.position = event.valueStart;
      outline.text = [event.valueStart, event.valueEnd];
      size += event.valueEnd - event.valueStart;
    } else {
      outline.position = event.start;
      outline.children = readChildren(event.type === EVENT_ID.MAPPING);
    }
    if (anchor) anchorSizes.set(anchor, size - sizeBefore);
    return outline;
  }

  function readChildren(hasKeys: boolean): Map<string, Outline> {
    const children = new Map<string, Outline>();
    for (let event = events[index]; event && event.type !== EVENT_ID.POP; event = events[index]) {
      const first = readValue();
      const key = hasKeys && event.type === EVENT_ID.SCALAR ? getScalarValue(source, event) : '';
      if (hasKeys) children.set(key, Object.assign(readValue(), { position: first.position }));
      else children.set(String(children.size), first);
    }
    index++;
    return children;
  }

  const documents: Outline[] = [];
  while (events[index++]) documents.push(...readChildren(false).values());
  return documents;
}

/** The value at `path`, or the nearest above it that is written in the file. */
export function outlineAt(outline: Outline, path: readonly PropertyKey[]): Outline {
  let found = outline;
  for (const key of path.map(String)) {
    const children = found.children ?? new Map<string, Outline>();
    const child =
      children.get(key) ?? [...children].find(([typed]) => bareKeyword(typed) === bareKeyword(key))?.[1];
    if (!child) break;
    found = child;
  }
  return found;
}

/**
 * The position in the file of the last character of `upTo`, which is a prefix of the scalar's value. Quoting and
 * folding change only quotes and white space, so it is found by counting the occurrences of that character.
 */
export function positionIn({ position, text }: Outline, source: string, upTo: string): number {
  if (!text || upTo === '') return position;
  const character = upTo.at(-1)!;
  let found = text[0] - 1;
  for (let at = upTo.indexOf(character); at >= 0; at = upTo.indexOf(character, at + 1)) {
    found = source.indexOf(character, found + 1);
    if (found < 0 || found >= text[1]) return position;
  }
  return found;
}

/** Turns positions into line numbers. */
export function lineCounter(source: string): (position: number) => number {
  const lineEnds = Array.from(source.matchAll(/\n/g), ({ index }) => index);
  return (position) => firstIndex(lineEnds, (end) => end >= position) + 1;
}
