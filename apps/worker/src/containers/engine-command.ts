import { execFile, type ExecFileOptions } from 'node:child_process';

/** The line in which a program says why it failed. */
export const lastLine = (text: string): string => text.trim().split('\n').at(-1)!;

/** Gives what a command prints, or throws its complaint. */
export function outputOf(program: string, args: string[], options: ExecFileOptions): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd: '/', ...options, encoding: 'utf8' }, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      reject(stderr.trim() ? new Error(lastLine(stderr)) : (error as Error));
    });
  });
}
