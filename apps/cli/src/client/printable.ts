/** Users' text must not move the cursor or recolour the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

/** Keeps a log's colours and carriage returns, and removes all other terminal control sequences. */
export function printableLog(text: string): string {
  // oxlint-disable-next-line no-control-regex
  return text.replace(/(\u001B\[[\d;]*[mK])|\u001B\[[\d;?]*[A-Za-z]|[^\P{Cc}\n\r\t]/gu, '$1');
}

export function printError(text: string): void {
  console.error(printable(text));
}
