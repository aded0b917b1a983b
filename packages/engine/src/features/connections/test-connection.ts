import type { Connection, ConnectionTest } from '@daywheel/core/api/credentials';
import { parseAddress } from '@daywheel/core/mail-address';
import { CONNECT_TIMEOUT } from '@daywheel/core/limits';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { msg } from '@daywheel/core/messages/message';
import { KnownError, Refusal } from '@daywheel/core/refusal';
import { connectMysql } from '@daywheel/connectors/mysql/connect';
import { connectPostgres } from '@daywheel/connectors/postgres/connect';
import { Mask } from '@daywheel/connectors/mask';
import { messageOfError } from '@daywheel/core/error-cause';
import { openRequest } from '@daywheel/connectors/http/open-request';
import { verifyMailServer } from '@daywheel/connectors/mail/send';
import { explainFailure } from './explain-failure';

export async function testConnection(connection: Connection): Promise<Untranslated<ConnectionTest>> {
  try {
    await signIn(connection);
    return { ok: true, message: msg('connection_works') };
  } catch (error) {
    const mask = new Mask();
    mask.add(connection.password);
    return { ok: false, message: explainFailure(messageOfError(error).mapTexts((text) => mask.apply(text))) };
  }
}

async function signIn(connection: Connection): Promise<unknown> {
  switch (connection.type) {
    case 'postgres':
      return (await connectPostgres(connection)).end();
    case 'mysql':
      return (await connectMysql(connection)).end();
    case 'trino':
      return (await import('@daywheel/connectors/trino/client')).testTrino(connection);
    case 'clickhouse':
      return (await import('@daywheel/connectors/clickhouse/client')).signIn(connection);
    case 'smtp':
      if (!parseAddress(connection.from))
        throw new KnownError(msg('full_stop', { text: msg('invalid_sender') }));
      return verifyMailServer(connection);
    case 'treasure_data':
      return listDatabases(connection);
  }
}

async function listDatabases({ endpoint, password }: Connection<'treasure_data'>): Promise<void> {
  const url = new URL('/v3/database/list', endpoint).href;
  const { status, statusText, body } = await openRequest(
    { method: 'GET', url, headers: { authorization: `TD1 ${password}` } },
    AbortSignal.timeout(CONNECT_TIMEOUT),
  );
  body.destroy();
  if (status >= 300)
    throw new Refusal('invalid', msg('endpoint_answered', { endpoint, status, text: statusText }));
}
