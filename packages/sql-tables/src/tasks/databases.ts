import { databaseOf, type DatabaseParts, partsOfDatabase } from '@daywheel/core/definition/tables/database';
import { PROD } from '@daywheel/core/environment';
import { dataNameOf, fitsQuotedName } from '@daywheel/core/parameters/project-variables';
import { nameForUnset, type Namespace, type SqlDialect } from '../names';

/** Where a script runs. */
export interface Place {
  database: string;
  connection?: string;
  namespace: Namespace;
}

/** A connection to a database, as far as it decides which table a name means. */
export interface Server extends Extract<DatabaseParts, { host: string }> {
  catalog?: string;
  schema?: string;
}

export interface KnownDatabases {
  project: string;
  /** Prod by default. */
  environment?: string;
  /** By the connection's name. Null for one that leads to no database. */
  connections?: Map<string, Server | null>;
  /** The names of the project's secrets, from which a workflow's steps may take their server. */
  secrets?: Set<string>;
  /** The project's variables, which may name a schema or a table. */
  variables?: Map<string, string>;
  /** Of the connections that are not given. */
  dialect?: SqlDialect;
}

const POSTGRES_PORT = 5432;

function placeOn({ type, host, port, database, catalog, schema }: Server, connection?: string): Place {
  // The two spellings of this machine are the commonest way for two connections to differ.
  const server = { type, host: host.toLowerCase() === 'localhost' ? '127.0.0.1' : host, port };
  if (type === 'postgres') {
    const namespace = { dialect: type, catalog: database };
    return { database: databaseOf({ ...server, database }), connection, namespace };
  }
  const dialect = type === 'treasure_data' ? 'trino' : type;
  return {
    database: databaseOf(server),
    connection,
    namespace: { dialect, catalog, schema: schema ?? database },
  };
}

const inSchema = (place: Place, schema: string | undefined): Place =>
  schema === undefined ? place : { ...place, namespace: { ...place.namespace, schema } };

/** The options of a step that say where it runs. Null stands for one that an expression gives. */
export type StepOptions = Partial<
  Record<'host' | 'port' | 'user' | 'database' | 'schema' | 'engine', string | null>
>;

/** The databases that one project's tasks reach. */
export class Databases {
  /** Holds the declared names that are in no database. */
  readonly declared: string;
  /** It may be a part of a table's name, as `${sys_environment}`. */
  readonly environment: string;

  constructor(private readonly known: KnownDatabases) {
    this.declared = databaseOf({ type: 'declared', project: known.project });
    this.environment = known.environment ?? PROD;
  }

  isDatabase(connection: string): boolean {
    return this.known.connections?.get(connection) !== null;
  }

  of(connection: string): Place {
    const server = this.known.connections?.get(connection);
    return server ? placeOn(server, connection) : this.unset(connection, this.known.dialect ?? 'postgres');
  }

  /** The values of these variables, each under `var:NAME`. One that can be no part of a name is left out. */
  valuesOf(variables: string[]): Record<string, string> {
    return Object.fromEntries(
      variables.flatMap((name) => {
        const value = this.known.variables?.get(name);
        return value === undefined || fitsQuotedName(value)
          ? [[dataNameOf(name), value ?? nameForUnset(name)]]
          : [];
      }),
    );
  }

  /** How a name is read in a database that some task has named. */
  namespaceOf(database: string, connection: string | undefined): Namespace {
    if (connection !== undefined) return this.of(connection).namespace;
    const parts = partsOfDatabase(database);
    return 'host' in parts ? placeOn(parts).namespace : { dialect: 'postgres' };
  }

  /** Follows `pg>`, which takes its server from secrets, from its options, or else from the connection `pg`. */
  ofPgStep({ host, port, user, database, schema }: StepOptions): Place {
    const first = schema === null || this.hasSecret('pg', 'schema') ? '*' : schema?.split(',')[0]!.trim();
    const server = this.known.connections?.get('pg');
    if ([host, port, database].includes(null) || this.hasSecret('pg', 'host', 'port', 'database'))
      return inSchema(this.unset('pg', 'postgres'), first);
    if (host) {
      const named = { host, port: Number(port ?? POSTGRES_PORT), database: database ?? user ?? undefined };
      return inSchema(placeOn({ type: 'postgres', ...named }), first);
    }
    if (server?.type !== 'postgres') return inSchema(this.unset('pg', 'postgres'), first);
    return inSchema(database ? placeOn({ ...server, database }) : this.of('pg'), first);
  }

  /** Follows `td>`, whose database is a schema of whatever the connection `td` leads to. */
  ofTdStep({ database, engine }: StepOptions): Place {
    const server = this.known.connections?.get('td');
    const own = engine === 'hive' ? 'hive' : 'trino';
    // Where the database is a secret, the project's steps still agree on what a bare name means.
    if (this.hasSecret('td', 'database'))
      return this.unset('td', server ? this.of('td').namespace.dialect : own);
    const place = server ? this.of('td') : this.unset('td', this.known.dialect ?? own);
    if (server?.type === 'treasure_data') place.namespace.dialect = own;
    return database === server?.database ? place : inSchema(place, database === null ? '*' : database);
  }

  private unset(connection: string, dialect: SqlDialect): Place {
    const database = databaseOf({ type: 'unset', project: this.known.project, connection });
    return { database, connection, namespace: { dialect } };
  }

  private hasSecret(family: string, ...names: string[]): boolean {
    return names.some((name) => this.known.secrets?.has(`${family}.${name}`));
  }
}
