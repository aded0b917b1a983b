import { messageOfError } from '@daywheel/core/error-cause';
import { msg } from '@daywheel/core/messages/message';
import { expandInherited } from '@daywheel/core/parameters/inherited';
import { renderCode, secretNames } from '@daywheel/core/parameters/render';
import { Refusal } from '@daywheel/core/refusal';
import { inTurns } from '../files/turns';
import { quote } from '../process/job-line';
import type { Launcher } from '../process/launcher';
import type { Probe, Verdict } from './probe';

/**
 * Takes a folder and what a pattern in it expands to, and prints one letter for its verdict. It starts no program, so
 * a thousand files cost one process.
 */
const LOOK = `look() {
  local folder=$1 path; shift
  for path; do [ -e "$path" ] && { printf y; return; }; done
  path=$folder
  while [ -n "$path" ] && [ ! -e "$path" ]; do path=\${path%/*}; done
  if [ ! -x "$path/" ]; then printf c; elif [ "$path" != "$folder" ]; then printf f
  elif [ -n "$glob" ] && [ ! -r "$path/" ]; then printf c; else printf n; fi
}`;

const VERDICTS: Partial<Record<string, (folder: string) => Verdict>> = {
  y: () => ({ outcome: 'met', answer: msg('probe_file_found') }),
  n: () => ({ outcome: 'not_yet', answer: msg('probe_file_absent') }),
  f: (folder) => ({ outcome: 'not_yet', answer: msg('probe_folder_absent', { folder }) }),
  c: (folder) => ({ outcome: 'broken', answer: msg('probe_folder_closed', { folder }) }),
};

/** An escaped character, or a wildcard. A set in brackets holds nothing that the shell would read as more. */
const SPECIAL = /\\([^])|([*?]|\[[!^]?[\w.-]+\])/g;
const asText = (value: string): string => value.replace(/[\\*?[\]]/g, '\\$&');

interface Look {
  probe: Probe;
  /** The deepest folder that the pattern names without a wildcard, as an answer may show it. */
  folder: string;
  line: string;
}

/** Values given at run time and secrets match only themselves. */
async function lookOf(probe: Probe, inherited: NodeJS.ProcessEnv): Promise<Look> {
  const written = expandInherited(probe.wait.file!, inherited);
  const variables = await probe.variables();
  const value = (text: string): string => expandInherited(text, inherited);
  const writers = { value, data: asText };
  let pattern = renderCode(written, variables, writers);
  const shown = pattern.replace(SPECIAL, '$1$2');
  probe.showCode(shown);
  if (pattern.includes('${') && secretNames([pattern]).length > 0) {
    const secret = await probe.taskSecrets();
    pattern = renderCode(written, variables, { ...writers, secret: (name) => asText(secret(name)) });
  }
  if (!pattern.startsWith('/')) throw new Refusal('invalid', msg('wait_path_not_absolute', { path: shown }));

  let [word, text, start] = ['', '', undefined as string | undefined];
  for (const [position, part = ''] of pattern.split(SPECIAL).entries()) {
    if (position % 3 < 2 || part === '') text += part;
    else [word, text, start] = [word + quote(text) + part, '', start ?? text];
  }
  const plain = start ?? text;
  const folder = plain.replace(/\/[^/]*$/, '');
  // The folder may end inside a secret, and half a secret would not be recognised.
  const { mask } = probe.log;
  const named = mask.apply(plain).startsWith(mask.apply(folder)) ? folder : plain;
  return { probe, folder: named, line: `glob=${word && 1} look ${quote(folder)} ${word}${quote(text)}` };
}

/**
 * Looks for one project's files from one of its shells, so that it sees the machine as its tasks do. If it is cut
 * short, it throws, and `onVerdict` has had those that were answered.
 */
export async function probeFiles(
  launcher: Launcher,
  probes: Probe[],
  onVerdict: (probe: Probe, verdict: Verdict) => void,
): Promise<void> {
  const { version, signal } = probes[0]!;
  const inherited = launcher.environmentOf(version.projectId);
  const looks: Look[] = [];
  await inTurns(version.projectId, probes, async (probe) => {
    try {
      looks.push(await lookOf(probe, inherited));
    } catch (error) {
      signal.throwIfAborted();
      onVerdict(probe, { outcome: 'broken', answer: messageOfError(error) });
    }
  });
  if (looks.length === 0) return;
  let answered = 0;
  await launcher.run(version.projectId, {
    command: { setUp: 'exec 2>/dev/null', code: [LOOK, ...looks.map(({ line }) => line)].join('\n') },
    env: {},
    cwd: '/',
    signal,
    onOutput(bytes) {
      for (const letter of bytes.toString('latin1')) {
        const [look, verdict] = [looks[answered], VERDICTS[letter]];
        // Any other output is not the script's, and leaves the rest without a verdict.
        answered = look && verdict ? answered + 1 : Infinity;
        if (look && verdict) onVerdict(look.probe, verdict(look.folder || '/'));
      }
    },
  });
  signal.throwIfAborted();
}
