import { rootCertificates } from 'node:tls';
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
  trino: { host: 'TRINO_HOST', port: 'TRINO_PORT', user: 'TRINO_USER', password: 'TRINO_PASSWORD' },
  clickhouse: {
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
  const { host, user, tls, port = usualPortOf(connection) } = connection;
  const database =
    type === 'smtp' || type === 'trino'
      ? undefined
      : (connection.database ?? (type === 'postgres' ? user : undefined));
  const scheme = type === 'postgres' ? 'postgresql' : tls === 'implicit' ? 'smtps' : type;
  const url = [
    `${scheme}://`,
    user && `${encodeForUrl(user)}${password && `:${encodeForUrl(password)}`}@`,
    `${host.includes(':') ? `[${host}]` : host}:${port}`,
    database && `/${encodeForUrl(database)}`,
    type === 'postgres' && connection.tls !== 'prefer' && `?sslmode=${SSL_MODES[connection.tls]}`,
  ];
  return { url: url.filter(Boolean).join(''), host, port: String(port), user, password, database };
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
  }
  return variables;
}

/** What PostgreSQL's clients are to check the server's certificate against. They know no authority of their own. */
export function postgresAuthorities(connections: Connection[]): string | undefined {
  const first = connections.find(({ type }) => type === 'postgres');
  if (first?.type !== 'postgres' || first.tls !== 'verify') return undefined;
  return first.ca ?? rootCertificates.join('\n');
}
