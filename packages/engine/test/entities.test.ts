import type { EntityMetadata } from 'typeorm';
import { createTestEngine } from './support/engine';

const COLUMNS = `
  SELECT attname AS name, atttypid::regtype::text AS type, NOT attnotnull AS "isNullable",
    EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND indisprimary AND attnum = ANY(indkey)) AS "isPrimary"
  FROM pg_attribute WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped`;

const byName = <Column extends { name: string }>(columns: Column[]) =>
  Object.fromEntries(columns.map((column) => [column.name, column]));

test('each entity has the columns of its table, with their types, nulls and primary key', async () => {
  const { engine, close } = await createTestEngine();
  const declaredBy = ({ columns }: EntityMetadata) =>
    columns.map((column) => ({
      name: column.databaseName,
      type: `${column.enumName ?? engine.orm.driver.normalizeType(column)}${column.isArray ? '[]' : ''}`,
      isNullable: column.isNullable,
      isPrimary: column.isPrimary,
    }));
  try {
    expect(engine.orm.entityMetadatas).not.toEqual([]);
    for (const entity of engine.orm.entityMetadatas) {
      const stored = await engine.query<{ name: string }>(COLUMNS, [entity.tableName]);
      expect({ [entity.name]: byName(declaredBy(entity)) }).toEqual({ [entity.name]: byName(stored) });
    }
  } finally {
    await close();
  }
});

test('the view task_instance has every column of instance', async () => {
  const { engine, close } = await createTestEngine();
  const namesOf = async (relation: string) =>
    (await engine.query<{ name: string }>(COLUMNS, [relation])).map(({ name }) => name).sort();
  try {
    expect(await namesOf('task_instance')).toEqual(await namesOf('instance'));
  } finally {
    await close();
  }
});
