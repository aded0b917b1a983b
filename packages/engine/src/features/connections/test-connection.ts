import { type ConnectionTest, isSender, SENDER_ADVICE } from '@daywheel/core/api/credentials';
import { CONNECT_TIMEOUT } from '@daywheel/core/limits';
import { connectMysql } from '../../runtime/credentials/connect-mysql';
import { connectPostgres } from '../../runtime/credentials/connect-postgres';
import type { Connection } from '../../runtime/credentials/connections';
import { Mask } from '../../runtime/credentials/mask';
import { causeOf } from '../../runtime/error-cause';
import { openRequest } from '../../runtime/http/open-request';
import { verifyMailServer } from '../../runtime/mail/send';
import { explainFailure } from './explain-failure';

export async function testConnection(connection: Connection): Promise<ConnectionTest> {
  try {
    await signIn(connection);
    return { ok: true, message: 'The connection works.' };
  } catch (error) {
    const mask = new Mask();
    mask.add(connection.password);
    return { ok: false, message: explainFailure(mask.apply(causeOf(error))) };
  }
}

async function signIn(connection: Connection): Promise<void> {
  switch (connection.type) {
    case 'postgres':
      return (await connectPostgres(connection)).end();
    case 'mysql':
      return (await connectMysql(connection)).end();
    case 'smtp':
      if (!isSender(connection.from)) throw new Error(`${SENDER_ADVICE}.`);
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
  if (status >= 300) throw new Error(`${endpoint} answered ${status} ${statusText}.`);
}
