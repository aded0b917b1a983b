import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import type { Attempt, Outcome } from '../attempt';

export interface PythonRun {
  /** The interpreter and its options. By default python3, from the PATH. */
  python?: string[];
  args: string[];
  env: Record<string, string>;
  /** Files to add to the attempt's copy, named from the project's root. */
  files?: ProjectFiles;
  /** Where to run, if not in a copy of the attempt's own. */
  cwd?: string;
}

// A shell looks at the path, since only the task's own sandbox or container can tell what is there. It makes
// the path absolute, so that the PATH still holds once the program has changed its folder.
const choose = (name: string): string => `program=$0
case $program in "~/"*) program=$HOME/\${program#"~/"};; esac
if [ -d "$program" ]; then program=$program/bin/${name}; fi
case $program in /*) ;; */*) program=$PWD/$program;; esac
case $program in */*) PATH=\${program%/*}:$PATH;; esac
exec "$program" "$@"`;

/** Runs a program, or the one of this name in a virtual environment, with its folder first on the PATH, as activating does. */
export function commandFor(program: string, name = 'python'): string[] {
  return ['/bin/sh', '-c', choose(name), program];
}

export async function runPython(attempt: Attempt, run: PythonRun): Promise<Outcome> {
  const { python = ['python3'], args, files } = run;
  // Unbuffered, so that the log is live and a killed script has still said what it printed.
  const env = { PYTHONUNBUFFERED: '1', PYTHONIOENCODING: 'utf-8', ...run.env };
  return attempt.runProcess({
    command: [...python, ...args],
    env,
    cwd: run.cwd ?? (await attempt.folder({ files, isPlain: attempt.isInContainer })),
  });
}
