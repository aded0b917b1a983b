import type { ObjectLiteral, QueryDeepPartialEntity, Repository } from 'typeorm';

/** Gives false, and changes nothing, if a unique key of the record is taken. */
export async function insertIfNew<Entity extends ObjectLiteral>(
  repository: Repository<Entity>,
  record: QueryDeepPartialEntity<Entity>,
): Promise<boolean> {
  const insert = repository.createQueryBuilder().insert().values(record).orIgnore();
  const result = await insert.updateEntity(false).returning('1').execute();
  return (result.raw as unknown[]).length > 0;
}
