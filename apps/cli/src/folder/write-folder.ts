import { chmodSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { FolderFile } from '@daywheel/core/api/projects';
import { Refusal } from '@daywheel/core/refusal';
import { confirm } from '../client/confirm';
import { counted, printable } from '../client/print';
import { isWithin } from './read-folder';

/** Asks before it replaces a file that has other content, and removes nothing. */
export async function writeFolder(
  folder: string,
  files: FolderFile[],
  flags: { yes?: boolean },
): Promise<void> {
  const root = resolve(folder);
  const planned = files.map((file) => ({
    ...file,
    target: resolve(root, file.path),
    bytes: Buffer.from(file.content, 'base64'),
  }));
  const stray = planned.find(({ target }) => !isWithin(root, target));
  if (stray) throw new Refusal('invalid', `The server sent ${stray.path}, which lies outside the folder.`);
  try {
    const replaced = planned.filter(
      ({ target, bytes }) => existsSync(target) && !bytes.equals(readFileSync(target)),
    );
    for (const { path } of replaced) console.error(printable(`${path} differs from what is published.`));
    if (replaced.length > 0) await confirm(`Replace ${counted(replaced.length, 'file')}?`, flags);

    mkdirSync(root, { recursive: true });
    for (const { target, bytes, executable } of planned) {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, bytes);
      if (executable) chmodSync(target, statSync(target).mode | 0o111);
    }
  } catch (error) {
    const { code, path = root } = error as NodeJS.ErrnoException;
    throw code === undefined ? error : new Refusal('invalid', `Cannot write ${path} (${code}).`);
  }
}
