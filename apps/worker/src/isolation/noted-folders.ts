import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ACCOUNT_FOLDER } from '../files/work-root';

// The workers of one account may have different working folders. Each leaves a link to its own for the others to hide.
const LINKS = join(ACCOUNT_FOLDER, 'others');

/** Links to the working folders that this account's workers have noted. */
export function notedFolders(): string[] {
  return existsSync(LINKS) ? readdirSync(LINKS).map((name) => join(LINKS, name)) : [];
}

export function noteFolder(folder: string): void {
  const path = resolve(folder);
  mkdirSync(LINKS, { recursive: true, mode: 0o700 });
  for (const link of notedFolders()) if (!existsSync(link)) rmSync(link, { force: true });
  try {
    symlinkSync(path, join(LINKS, hash('sha256', path)));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}
