import { existsSync } from 'node:fs';
import { type DataDirectory, isLocked } from './data-directory';
import { hasDatabase, postgresUrl } from './postgres';
import { redisSocket } from './redis';
import { secretKeyOf } from './secret-key';
import { readServerFile, type ServerAccess, serverFile } from './server-file';
import { isListening } from './sockets';
import type { StoreUrls } from './stores';

export type Installation = StoreUrls &
  Pick<ServerAccess, 'worker'> & { secretKey: Buffer; directory?: DataDirectory };

/** The addresses and key needed to join the `daywheel start` that runs in this directory, or null if none does. */
export async function findRunning(directory: DataDirectory): Promise<Installation | null> {
  if (!existsSync(serverFile(directory.path)) || !hasDatabase(directory) || !(await isLocked(directory)))
    return null;
  const redis = redisSocket(directory);
  return {
    databaseUrl: postgresUrl(directory),
    redisUrl: (await isListening(redis)) ? redis : undefined,
    secretKey: secretKeyOf(directory),
    worker: readServerFile(directory.path).worker,
    directory,
  };
}
