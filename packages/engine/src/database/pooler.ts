import { randomUUID } from 'node:crypto';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { isBehindPooler } from '@daywheel/connectors/postgres/pooler';
import { addressConfig } from '@daywheel/connectors/postgres/ssl-mode';
import { TlsClient } from '@daywheel/connectors/postgres/tls-client';
import { CONNECT_LIMIT_MS } from './watched-client';

/** In transaction mode our settings would reach other clients, and we would lose them, `LISTEN` and prepared statements. */
export async function refuseSharedSessions(url: string): Promise<void> {
  const config = { ...addressConfig(url), connectionTimeoutMillis: CONNECT_LIMIT_MS };
  const open = (): TlsClient => new TlsClient(config).on('error', () => {});
  const [ours, other] = [open(), open()];
  const mark = randomUUID();
  const isMarked = async (client: TlsClient): Promise<boolean> =>
    (await client.query("SELECT WHERE current_setting('daywheel.session', true) = $1", [mark])).rowCount ===
    1;
  try {
    if (!(await isBehindPooler(await ours.connect()))) return;
    await ours.query("SELECT set_config('daywheel.session', $1, false)", [mark]);
    if (!(await isMarked(await other.connect())) && (await isMarked(ours))) return;
    throw new Refusal('conflict', msg('pooler_shares_sessions'));
  } finally {
    await Promise.all([ours.end(), other.end()]);
  }
}
