import type { Confinement, Rule } from './sandbox';

// A task could have launchd, or another application, start a process outside its sandbox.
const PROCESSES = `
(deny signal) (allow signal (target same-sandbox))
(deny process-info*) (allow process-info* (target same-sandbox))
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(deny job-creation appleevent-send lsopen)`;

function clausesFor({ path, access }: Rule): string {
  const name = JSON.stringify(path);
  const below = `(subpath ${name})`;
  if (access === 'read') return `(deny file-write* ${below})`;
  if (access === 'hidden')
    return `(deny file-read-data file-write* ${below}) (deny network-outbound (remote unix-socket ${below}))`;
  return `(allow file-read-data file-write* ${below}) (deny file-write-unlink (literal ${name}))`;
}

/** macOS: in a profile, the last clause that matches decides. */
export const seatbelt: Confinement = {
  hasOwnProcesses: false,
  wrap(command, rules) {
    const leftOut = rules.flatMap(({ without = [] }) =>
      without.map((path): Rule => ({ path, access: 'hidden' })),
    );
    const clauses = [...rules, ...leftOut].map(clausesFor);
    const profile = ['(version 1) (allow default)', PROCESSES, ...clauses].join('\n');
    return ['/usr/bin/sandbox-exec', '-p', profile, ...command];
  },
};
