import { useLanguage } from '../preferences';

/**
 * Makes the hook that gives a folder's words in the reader's language. The English fixes the keys
 * and their parameters, so a translation that lacks one does not compile.
 */
export function defineMessages<Messages>(messages: { en: Messages; zh: NoInfer<Messages> }): () => Messages {
  return () => messages[useLanguage()];
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** An English count with its noun: "1 task", "5,000 tasks". */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}
