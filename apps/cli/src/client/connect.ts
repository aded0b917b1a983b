import type { ApiClient } from '@daywheel/core/api/client';
import { RepeatingClient } from '@daywheel/core/api/repeating-client';
import { Refusal } from '@daywheel/core/refusal';
import { language } from '../language';
import { readServerFile, type ServerAccess } from '../launcher/server-file';
import type { Flags } from '../setting';
import { settings } from '../settings';
import { transport, type StreamingResponse } from './transport';

export type Api = ApiClient<StreamingResponse>;

export function connect(flags: Flags): Api {
  const { url, token } = findServer(flags);
  return new RepeatingClient({
    baseUrl: url.replace(/\/+$/, ''),
    token,
    transport,
    language: () => language,
  });
}

function findServer(flags: Flags): ServerAccess {
  const url = settings.url.read(flags);
  const token = settings.token.read(flags);
  if (url === undefined) {
    const local = localServer(settings.dataDir.read(flags));
    return { url: local.url, token: token ?? local.token };
  }
  // The data directory's token is never sent to an address that came from elsewhere.
  if (token === undefined) throw new Refusal('unauthenticated', 'DAYWHEEL_URL needs DAYWHEEL_TOKEN as well.');
  return { url, token };
}

function localServer(dataDir: string): ServerAccess {
  try {
    return readServerFile(dataDir);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'ENOENT' ? `No Daywheel is running on ${dataDir}` : message;
    throw new Refusal(
      'not_found',
      `${cause}. Run "daywheel start", give --data-dir, or set DAYWHEEL_URL and DAYWHEEL_TOKEN.`,
    );
  }
}
