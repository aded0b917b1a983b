import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const ROOT = resolve(import.meta.dirname, '..');
const CATALOGUE = '/packages/core/src/messages/catalogue/';
/** All the source that can run in a browser. */
const FOLDERS = ['apps/console/src', 'packages/core/src'];

/** Whether that source names a code, in quotes or by the start of a template such as `ended_${reason}`. */
function readNamedCodes() {
  const source = FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(ROOT, folder, name)),
  )
    .filter((path) => /\.tsx?$/.test(path) && !path.includes(CATALOGUE))
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');
  const words = new Set(source.match(/(?<=')\w+(?=')/g));
  const starts = source.match(/(?<=`)\w+(?=\$\{)/g);
  return (code) => words.has(code) || starts.some((start) => code.startsWith(start));
}

/**
 * A Vite plugin that leaves out the messages which only the server, a worker or the CLI can make. The console gets
 * those from the API, already translated.
 */
export function usedMessages() {
  let isNamed;
  return {
    name: 'used-messages',
    apply: 'build',
    transform: {
      filter: { id: new RegExp(CATALOGUE) },
      handler(source) {
        isNamed ??= readNamedCodes();
        const entries = this.parse(source).body.flatMap(
          ({ declaration }) => declaration?.declarations?.[0].init.properties ?? [],
        );
        return entries
          .filter(({ key }) => key && !isNamed(key.name ?? key.value))
          .reduceRight(
            (text, { start, end }) => text.slice(0, start) + text.slice(end).replace(/^\s*,/, ''),
            source,
          );
      },
    },
  };
}
