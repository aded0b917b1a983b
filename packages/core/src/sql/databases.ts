export interface DatabaseKind {
  label: string;
  /** The usual port with TLS, and the one without. */
  ports: { tls: number; plain: number };
  /** The settings that say where a name without a prefix is looked for. */
  places: readonly ('catalog' | 'schema' | 'database')[];
  /** The first is the default. */
  tlsModes: readonly ('prefer' | 'require' | 'verify' | 'off')[];
  /** Whether the password may be a token. */
  takesTokens: boolean;
  /** The mark around a quoted name. */
  quote: string;
  /** Whether a name without quotes is read in lower case. */
  foldsNames: boolean;
}

export const NEGOTIATED_TLS = ['prefer', 'require', 'verify', 'off'] as const;
/** HTTP and HTTPS have ports of their own, so there is nothing to prefer. */
export const HTTP_TLS = ['verify', 'require', 'off'] as const;

/** The kinds of database that SQL runs on. */
export const DATABASES = {
  postgres: {
    label: 'PostgreSQL',
    ports: { tls: 5432, plain: 5432 },
    places: ['database'],
    tlsModes: NEGOTIATED_TLS,
    takesTokens: false,
    quote: '"',
    foldsNames: true,
  },
  mysql: {
    label: 'MySQL / MariaDB',
    ports: { tls: 3306, plain: 3306 },
    places: ['database'],
    tlsModes: NEGOTIATED_TLS,
    takesTokens: false,
    quote: '`',
    foldsNames: false,
  },
  trino: {
    label: 'Trino',
    ports: { tls: 443, plain: 8080 },
    places: ['catalog', 'schema'],
    tlsModes: HTTP_TLS,
    takesTokens: true,
    quote: '"',
    foldsNames: true,
  },
  clickhouse: {
    label: 'ClickHouse',
    ports: { tls: 8443, plain: 8123 },
    places: ['database'],
    tlsModes: HTTP_TLS,
    takesTokens: false,
    quote: '`',
    foldsNames: false,
  },
} satisfies Record<string, DatabaseKind>;

export type DatabaseType = keyof typeof DATABASES;
export const DATABASE_TYPES = Object.keys(DATABASES) as DatabaseType[];

/** What a connection starts in, from the outside in, such as its catalog and its schema. */
export function placesOf(
  settings: { type: DatabaseType } & Partial<Record<DatabaseKind['places'][number], string>>,
): string[] {
  return DATABASES[settings.type].places.flatMap((place) => settings[place] ?? []);
}
