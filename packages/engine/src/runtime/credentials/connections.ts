import type {
  Connection,
  ConnectionInput,
  ConnectionSettings,
  ConnectionType,
} from '@daywheel/core/api/credentials';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../database/connection';
import { listCredentials, openCredentials } from './store';

/** Refuses a connection that is not of one of `types`, if they are given. */
export async function openConnection<Type extends ConnectionType>(
  db: Queryable,
  key: Buffer,
  projectId: number,
  name: string,
  types?: Type[],
): Promise<Connection<Type>> {
  const [stored] = await openCredentials(db, key, { projectId, kind: 'connection' }, [name]);
  const connection = { ...stored!.settings, password: stored!.value } as Connection<Type>;
  if (!types || types.some((type) => type === connection.type)) return connection;
  throw new Refusal('invalid', msg('connection_type_wrong', { name, type: connection.type, wanted: types }));
}

/** The password that was given, or else the stored one, which never follows a connection to another server. */
export async function passwordFor(
  db: Queryable,
  key: Buffer,
  projectId: number,
  name: string,
  { settings, password }: ConnectionInput,
): Promise<string> {
  if (password !== undefined) return password;
  const stored = (await listCredentials(db, { projectId, kind: 'connection' })).find(
    (it) => it.name === name,
  );
  if (!stored?.hasValue) return '';
  if (serverOf(stored.settings!) !== serverOf(settings)) {
    throw new Refusal('invalid', msg('password_needed_again'));
  }
  return (await openConnection(db, key, projectId, name)).password;
}

/** The names of the alert channels that send their mail through each connection. */
export async function channelsByConnection(db: Queryable, projectId: number): Promise<Map<string, string[]>> {
  const rows = await db.query<{ connection: string; channels: string[] }>(
    `SELECT settings->>'connection' AS connection, array_agg(name ORDER BY name) AS channels
     FROM channel WHERE project_id = $1 AND settings->>'type' = 'email' GROUP BY 1`,
    [projectId],
  );
  return new Map(rows.map(({ connection, channels }) => [connection, channels]));
}

function serverOf(settings: ConnectionSettings): string {
  return 'endpoint' in settings ? settings.endpoint : [settings.type, settings.host, settings.port].join(' ');
}
