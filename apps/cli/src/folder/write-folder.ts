import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { FolderFile } from '@daywheel/core/api/projects';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { confirm } from '../client/confirm';
import { printError } from '../client/printable';
import { t } from '../language';
import { isWithin, VERSION_CONTROL } from './read-folder';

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
  try {
    for (const { path, target } of planned) checkPlace(root, path, target);
    const replaced = planned.filter(
      ({ target, bytes }) => existsSync(target) && !bytes.equals(readFileSync(target)),
    );
    for (const { path } of replaced) printError(t('file_differs', { path }));
    if (replaced.length > 0) await confirm(t('replace_files', { count: replaced.length }), flags);

    mkdirSync(root, { recursive: true });
    for (const { target, bytes, executable } of planned) {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, bytes);
      if (executable) chmodSync(target, statSync(target).mode | 0o111);
    }
  } catch (error) {
    const { code, path = root } = error as NodeJS.ErrnoException;
    throw code === undefined ? error : new Refusal('invalid', msg('path_unwritable', { path, cause: code }));
  }
}

/** The paths come from whoever pushed. A Git hook or setting among them would run code as the user who pulls. */
function checkPlace(root: string, path: string, target: string): void {
  const real = realPathOf(target);
  if (real === undefined || !isWithin(realPathOf(root) ?? root, real)) {
    throw new Refusal('invalid', msg('pull_path_outside', { path }));
  }
  if (path.split('/').some((name) => VERSION_CONTROL.includes(name.toLowerCase()))) {
    throw new Refusal('invalid', msg('pull_path_versioned', { path }));
  }
}

/** Where a write to a path would land, whether or not it exists. Nothing if a link on the way is broken. */
function realPathOf(path: string): string | undefined {
  if (existsSync(path)) return realpathSync(path);
  if (lstatSync(path, { throwIfNoEntry: false })) return undefined;
  const parent = realPathOf(dirname(path));
  return parent && join(parent, basename(path));
}
