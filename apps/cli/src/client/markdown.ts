import { visibleLine, visibleText } from '@daywheel/core/visible-text';

// Users' text goes only into code, where neither Markdown nor HTML is read, and nobody is mentioned.

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(shortest, longest + 1));
}

export function inlineCode(text: string): string {
  const fence = fenceFor(text, 1);
  const gap = fence.length > 1 ? ' ' : '';
  return fence + gap + visibleLine(text) + gap + fence;
}

export function codeBlock(text: string, language: 'diff' | 'text'): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${visibleText(text).replace(/\n$/, '')}\n${fence}`;
}

const escape = (text: string): string => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** A block that opens at a click. `remark` is our own text. */
export function folded(name: string, remark: string, blocks: string[]): string {
  const summary = `<summary><code>${escape(visibleLine(name))}</code> ${escape(remark)}</summary>`;
  return [`<details>${summary}`, ...blocks, '</details>'].join('\n\n');
}

/** GitHub takes 65,536 characters. This leaves room for a line or two of the user's own. */
const MOST_BYTES = 62_000;
const BYTES_OF_FRAME = 300;

/** A comment on a pull request, which counts what it has no room for. */
export class Comment {
  leftOut = 0;
  private readonly blocks: string[] = [];
  private room = MOST_BYTES;

  add(block: string): void {
    this.blocks.push(block);
    this.room -= Buffer.byteLength(block) + 2;
  }

  /** Adds those of the items that fit into this share of the room. Each is a list of forms, the fullest first. */
  addSection(heading: string, items: string[][], share: number, join: (forms: string[]) => string): void {
    let room = this.room * share - BYTES_OF_FRAME;
    const sizeOf = (form: string): number => Buffer.byteLength(form) + 2;
    // As many as can be are named, before any is given in full.
    const named = items.filter((forms) => {
      const fits = sizeOf(forms.at(-1)!) <= room;
      if (fits) room -= sizeOf(forms.at(-1)!);
      return fits;
    });
    const chosen = named.map((forms) => {
      room += sizeOf(forms.at(-1)!);
      const form = forms.find((each) => sizeOf(each) <= room)!;
      room -= sizeOf(form);
      return form;
    });
    this.leftOut += items.length - named.length;
    if (chosen.length > 0) this.add(`#### ${heading}\n\n${join(chosen)}`);
  }

  toString(): string {
    return this.blocks.join('\n\n');
  }
}
