import { rootCertificates } from 'node:tls';
import { originOf } from '@daywheel/connectors/http/database-server';
import { encodeForUrl } from '@daywheel/connectors/mask';
import { usualPortOf } from '@daywheel/connectors/ports';
import type { Connection } from '@daywheel/core/api/credentials';
import type { ConnectionPart } from '@daywheel/core/parameters/connection-parts';

type Parts = Partial<Record<ConnectionPart, string>>;

const SSL_MODES = { prefer: 'prefer', require: 'require', verify: 'verify-full', off: 'disable' };

/** The variable in which each type's usual clients look for each part. */
const VARIABLES: Record<Connection['type'], Parts> = {
  postgres: {
    host: 'PGHOST',
    port: 'PGPORT',
    user: 'PGUSER',
    password: 'PGPASSWORD',
    database: 'PGDATABASE',
  },
  mysql: {
    host: 'MYSQL_HOST',
    port: 'MYSQL_TCP_PORT',
    user: 'MYSQL_USER',
    password: 'MYSQL_PWD',
    database: 'MYSQL_DATABASE',
  },
  trino: {
    host: 'TRINO_HOST',
    port: 'TRINO_PORT',
    user: 'TRINO_USER',
    password: 'TRINO_PASSWORD',
    catalog: 'TRINO_CATALOG',
    schema: 'TRINO_SCHEMA',
  },
  clickhouse: {
    url: 'CLICKHOUSE_URL',
    host: 'CLICKHOUSE_HOST',
    port: 'CLICKHOUSE_PORT',
    user: 'CLICKHOUSE_USER',
    password: 'CLICKHOUSE_PASSWORD',
    database: 'CLICKHOUSE_DATABASE',
  },
  smtp: { host: 'SMTP_HOST', port: 'SMTP_PORT', user: 'SMTP_USER', password: 'SMTP_PASSWORD' },
  treasure_data: { url: 'TD_API_SERVER', password: 'TD_API_KEY' },
};

export const CONNECTION_TYPES = Object.keys(VARIABLES) as Connection['type'][];

export function partsOf(connection: Connection): Parts {
  const { type, password } = connection;
  if (type === 'treasure_data') {
    const { endpoint: url, database } = connection;
    return { url, host: new URL(url).hostname, password, database };
  }
  const { host, user, port = usualPortOf(connection) } = connection;
  const { scheme, path = [], query = {}, ...places } = addressOf(connection);
  const search = Object.entries(query).flatMap(([name, value]) =>
    value ? `${name}=${encodeForUrl(value)}` : [],
  );
  const shownPassword = query.access_token ? '' : password;
  const url = [
    `${scheme}://`,
    user && `${encodeForUrl(user)}${shownPassword && `:${encodeForUrl(shownPassword)}`}@`,
    `${host.includes(':') ? `[${host}]` : host}:${port}`,
    ...path.map((part) => part !== undefined && `/${encodeForUrl(part)}`),
    search.length > 0 && `?${search.join('&')}`,
  ];
  return { url: url.filter(Boolean).join(''), host, port: String(port), user, password, ...places };
}

interface Address extends Pick<Parts, 'database' | 'catalog' | 'schema'> {
  scheme: string;
  path?: (string | undefined)[];
  query?: Record<string, string | undefined>;
}

/** What each type's usual clients want in an address. */
function addressOf(connection: Exclude<Connection, { type: 'treasure_data' }>): Address {
  const { type, tls } = connection;
  switch (type) {
    case 'postgres': {
      const { database = connection.user } = connection;
      const query = { sslmode: tls === 'prefer' ? undefined : SSL_MODES[tls] };
      return { scheme: 'postgresql', path: [database], query, database };
    }
    case 'mysql':
      return { scheme: type, path: [connection.database], database: connection.database };
    case 'trino': {
      const { catalog, schema, auth, password } = connection;
      const query = { access_token: auth === 'token' ? password : undefined };
      return { scheme: type, path: [catalog, schema], query, catalog, schema };
    }
    case 'clickhouse': {
      const { database } = connection;
      return { scheme: tls === 'off' ? 'http' : 'https', path: [''], query: { database }, database };
    }
    case 'smtp':
      return { scheme: tls === 'implicit' ? 'smtps' : type };
  }
}

/** Clients know of one server only, so of each type the first connection is given. */
const firstOfEachType = (connections: Connection[]): Connection[] =>
  connections.filter(({ type }, at) => connections.findIndex((other) => other.type === type) === at);

export function clientVariables(connections: Connection[]): Record<string, string> {
  const variables: Record<string, string> = {};
  for (const connection of firstOfEachType(connections)) {
    for (const [part, value] of Object.entries(partsOf(connection))) {
      const name = VARIABLES[connection.type][part as ConnectionPart];
      if (name && value) variables[name] = value;
    }
    if (connection.type === 'postgres') variables.PGSSLMODE = SSL_MODES[connection.tls];
    if (connection.type === 'trino') variables.TRINO_SERVER = originOf(connection);
    if (connection.type === 'clickhouse') variables.CLICKHOUSE_SECURE = String(connection.tls !== 'off');
  }
  return variables;
}

/** What the clients are to check servers' certificates against, by the variable that names its file. */
export function authoritiesOf(connections: Connection[]): Record<string, string> {
  const authorities: Record<string, string> = {};
  for (const connection of firstOfEachType(connections)) {
    if (!('tls' in connection) || connection.tls !== 'verify') continue;
    const { type, ca } = connection;
    // PostgreSQL's clients know no authority of their own.
    if (type === 'postgres') authorities.PGSSLROOTCERT = ca ?? rootCertificates.join('\n');
    if (type === 'trino' && ca) authorities.TRINO_CA_FILE = ca;
    if (type === 'clickhouse' && ca) authorities.CLICKHOUSE_CA_FILE = ca;
  }
  return authorities;
}
