import { once } from 'node:events';
import { Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';

/** From standard input, less one final line break. On a terminal it asks, and does not show what is typed. */
export async function readSecret(prompt: string): Promise<string> {
  if (!process.stdin.isTTY) return (await text(process.stdin)).replace(/\r?\n$/, '');
  const { createInterface } = await import('node:readline');
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: nowhere, terminal: true });
  process.stderr.write(`${prompt}: `);
  const lines: string[] = [];
  // Closing a moment later shows whether more lines were pasted.
  terminal.on('line', (line) => lines.push(line) === 1 && setTimeout(() => terminal.close(), 50));
  await once(terminal, 'close');
  process.stderr.write('\n');
  if (lines.length === 1) return lines[0]!;
  throw new Refusal('invalid', msg('secret_one_line'));
}
