import { autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import type { PlaceholderName } from './code-editor';

/** Offers these names after `${`. */
export function completePlaceholders(namesNow: () => PlaceholderName[]): Extension {
  const source: CompletionSource = (context) => {
    const typed = context.matchBefore(/\$\{[\w:]*/);
    if (!typed) return null;
    const closing = context.state.sliceDoc(context.pos, context.pos + 1) === '}' ? '' : '}';
    return {
      from: typed.from + 2,
      options: namesNow().map(({ name, value }) => ({ label: name, detail: value, apply: name + closing })),
      validFor: /^[\w:]*$/,
    };
  };
  return autocompletion({ override: [source], icons: false });
}
