/** One line from the terminal; null if the input ends. */
export async function ask(question: string): Promise<string | null> {
  const { createInterface } = await import('node:readline');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string | null>((resolve) => {
    terminal.once('close', () => resolve(null)).question(question, resolve);
  });
  terminal.close();
  return answer?.trim() ?? null;
}
