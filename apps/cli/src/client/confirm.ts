import { Refusal } from '@daywheel/core/refusal';

/** Returns only if the user agrees, or has said so with `--yes`. */
export async function confirm(question: string, { yes }: { yes?: boolean }): Promise<void> {
  if (yes) return;
  if (!process.stdin.isTTY) {
    throw new Refusal(
      'invalid',
      'Nothing was changed: there is no terminal to ask on. Add --yes to go ahead.',
    );
  }
  const { createInterface } = await import('node:readline');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    terminal.once('close', () => resolve('')).question(`${question} [y/N] `, resolve);
  });
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new Refusal('invalid', 'Nothing was changed.');
}
