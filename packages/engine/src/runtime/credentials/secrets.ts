import type { Queryable } from '../../database/connection';
import { openCredentials } from './store';

export async function openSecrets(
  db: Queryable,
  key: Buffer,
  projectId: number,
  names: string[],
): Promise<Map<string, string>> {
  if (names.length === 0) return new Map();
  const secrets = await openCredentials(db, key, { projectId, kind: 'secret' }, names);
  return new Map(secrets.map(({ name, value }) => [name, value]));
}
