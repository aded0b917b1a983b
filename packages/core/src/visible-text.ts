/** Control characters, and those that have no width or change the direction of writing. */
const UNSEEN = /[^\P{Cc}\n\t]|[\u061C\u200B\u200E\u200F\u2028-\u202E\u2060\u2066-\u2069\uFEFF]/gu;

/** A carriage return, which may end every line, is short, as in git. */
const signOf = (character: string): string =>
  character === '\r' ? '^M' : `<U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`;

/** For code under review, in which nothing may hide other text or act on a terminal. */
export const visibleText = (text: string): string => text.replace(UNSEEN, signOf);

export const visibleLine = (text: string): string => visibleText(text).replace(/[\n\t]/g, signOf);
