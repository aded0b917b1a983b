import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { type DataSource, MigrationExecutor } from 'typeorm';
import { MIGRATIONS } from './schema';

/** Brings the schema up to date. Processes that start together take turns, and all but one find nothing to do. */
export async function migrate(orm: DataSource): Promise<void> {
  await orm.transaction(async (manager) => {
    await manager.query("SELECT pg_advisory_xact_lock(hashtext('daywheel.migrations'))");
    const executor = new MigrationExecutor(orm, manager.queryRunner);
    const known = new Set(MIGRATIONS.map(({ name }) => name));
    const unknown = (await executor.getExecutedMigrations()).find(({ name }) => !known.has(name));
    if (unknown) {
      throw new Refusal('conflict', msg('database_too_new', { migration: unknown.name }));
    }
    await executor.executePendingMigrations();
  });
}
