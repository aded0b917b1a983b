import pg from 'pg';
import type { Logger } from 'pino';
import { DataSource, DefaultNamingStrategy } from 'typeorm';
import { poolConfig } from './connection';
import { ENTITIES, MIGRATIONS } from './schema';

class SnakeCaseColumns extends DefaultNamingStrategy {
  override columnName(property: string): string {
    return property.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  }
}

export function createDataSource(url: string, log: Logger): DataSource {
  const source: DataSource = new DataSource({
    type: 'postgres',
    driver: pg,
    // Otherwise TypeORM would look for pg-native in the working directory, and load whatever it found.
    nativeDriver: false,
    extra: poolConfig(url, 8),
    entities: ENTITIES,
    migrations: MIGRATIONS,
    namingStrategy: new SnakeCaseColumns(),
    installExtensions: false,
    // A pool reports that it has closed before its sockets have, so they may still get an error when the database
    // stops.
    poolErrorHandler: (err: unknown) =>
      source.isInitialized && log.warn({ err }, 'lost an idle database connection'),
  });
  return source;
}
