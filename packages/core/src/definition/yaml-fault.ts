export const NO_BREAK_SPACE_HINT =
  'Replace the no-break space, which came with pasted text, by an ordinary one.';

/** A parser's reason for refusing a line, with the likely cure. */
export function describeYamlFault(reason: string, source: string, line: number): string {
  // The parser may notice a fault a line late. The hints' patterns are not for endless lines.
  const typed = source
    .split('\n', line)
    .slice(-2)
    .map((text) => text.slice(0, 200))
    .join('\n');
  const hints: [applies: boolean, hint: string][] = [
    [/cron>?: +\*/.test(typed), 'Put a cron that starts with * in quotes.'],
    [/^ *\t/m.test(typed), 'Indent with spaces, not tabs.'],
    [/^ *\u00A0|:\u00A0/m.test(typed), NO_BREAK_SPACE_HINT],
    [/duplicate/.test(reason), 'A name or setting may stand only once in its map.'],
    [/^[^:#]*：/m.test(typed), 'Write ":" and a space in place of the full-width "：".'],
    [/^ *[\w-]+:[^\s/]/m.test(typed), 'Put a space after the colon.'],
    [/: +[^\s"'{[].*: |[{[].*\$[{[]|: +[@`%*]/.test(typed), 'Put the value in quotes.'],
    [/indent/.test(reason), 'Settings of one level must start in the same column.'],
  ];
  const hint = hints.find(([applies]) => applies)?.[1];
  return `This is not valid YAML: ${reason}.${hint ? ` ${hint}` : ''}`;
}
