import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { about, msg, verbatim } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { parseSecretKey } from '../setting-values';
import { settings } from '../settings';
import type { DataDirectory } from './data-directory';
import { hasDatabase } from './postgres';

export const SECRET_KEY_FILE = 'secret.key';

export function writeSecretKey(folder: string, key: Buffer): void {
  writeFileSync(join(folder, SECRET_KEY_FILE), `${key.toString('hex')}\n`, {
    mode: 0o600,
    flag: 'wx',
    flush: true,
  });
}

function readSecretKey(file: string): Buffer {
  try {
    return parseSecretKey(readFileSync(file, 'utf8').trim());
  } catch (error) {
    throw new Refusal(
      'invalid',
      about(file, error instanceof Refusal ? error.detail : verbatim((error as Error).message)),
    );
  }
}

/** The key that encrypts secrets. A database never gets a second one, which would make its secrets unreadable. */
export function secretKeyOf(directory: DataDirectory): Buffer {
  const given = settings.secretKey.read();
  if (given) return given;
  const file = join(directory.path, SECRET_KEY_FILE);
  if (existsSync(file)) return readSecretKey(file);
  if (hasDatabase(directory)) {
    throw new Refusal(
      'not_found',
      msg('secret_key_missing', { file, variable: settings.secretKey.variable }),
    );
  }
  const key = randomBytes(32);
  writeSecretKey(directory.path, key);
  return key;
}
