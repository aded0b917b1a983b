import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { withConnection } from '@daywheel/engine/database/one-connection';
import { recover } from '@daywheel/server/accounts/recovery';
import { openDataDirectory } from '../launcher/data-directory';
import { postgresUrl } from '../launcher/postgres';
import type { Flags } from '../setting';
import { settings } from '../settings';

/** Goes straight to the database: the one that the server's variable names, or else that of the data directory. */
export async function recoverAdmin(flags: Flags): ReturnType<typeof recover> {
  const given = settings.databaseUrl.read();
  const directory = given === undefined ? openDataDirectory(settings.dataDir.read(flags)) : undefined;
  try {
    return await withConnection(given ?? postgresUrl(directory!), (db) => recover(db, Date.now()));
  } catch (error) {
    const { message, code = '' } = error as NodeJS.ErrnoException;
    throw new Refusal('conflict', msg('recovery_failed', { cause: message || code }));
  } finally {
    directory?.close();
  }
}
