import { MAX_DEPENDENCIES, MAX_TAG_LINKS } from '../limits';
import { type Message, msg } from '../messages/message';
import type { TaskDefinition } from './task';

/**
 * Counts the dependencies that tags stand for, a task at a time. A few lines can stand for a hundred million, so they
 * are counted before any is made.
 */
export class TagLinkCount {
  total = 0;

  constructor(private readonly holdersOf: (tag: string) => number) {}

  /** Gives the limit that this task passes, if any. */
  add({ depends_on: rules = [] }: TaskDefinition): Message | undefined {
    let count = 0;
    for (const { tag } of rules) if (tag !== undefined) count += this.holdersOf(tag);
    this.total += count;
    if (count > MAX_DEPENDENCIES) return msg('tags_too_wide', { count, limit: MAX_DEPENDENCIES });
    return this.total > MAX_TAG_LINKS ? msg('too_many_tag_links', { limit: MAX_TAG_LINKS }) : undefined;
  }
}
