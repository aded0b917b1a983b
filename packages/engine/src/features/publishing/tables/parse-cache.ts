import { createHash } from 'node:crypto';
import { DAY } from '@daywheel/core/time/duration';
import { readTables } from '@daywheel/sql-tables/read-tables';
import { RULES_VERSION, type ScriptTables, type SqlScript } from '@daywheel/sql-tables/script';
import { chunk } from 'es-toolkit/array/chunk';
import type { Queryable } from '../../../database/connection';
import type { Snapshot } from '../../../runtime/changes/snapshot';

const STORED_AT_ONCE = 1000;
/** Hashing so many characters takes as long as writing one instance. */
const CHARACTERS_PER_ITEM = 2000;

function hashOf({ text, ...rest }: SqlScript): string {
  return createHash('sha256')
    .update(JSON.stringify([RULES_VERSION, rest]))
    .update(text)
    .digest('base64url');
}

/** In the order of their hashes, so that two pushes of the same files cannot deadlock. */
async function store(db: Queryable, results: [string, ScriptTables][], now: number): Promise<void> {
  for (const some of chunk(
    results.sort(([a], [b]) => (a < b ? -1 : 1)),
    STORED_AT_ONCE,
  )) {
    await db.query(
      `INSERT INTO parsed_sql SELECT hash, tables, $3 FROM unnest($1::text[], $2::json[]) AS r (hash, tables)
       ON CONFLICT (hash) DO UPDATE SET used_at = excluded.used_at`,
      [some.map(([hash]) => hash), some.map(([, tables]) => JSON.stringify(tables)), now],
    );
  }
}

/** Parses the scripts that have not been seen before. That is never done in place, under the writer's lock. */
export async function parseOnce(snapshot: Snapshot, scripts: SqlScript[]): Promise<ScriptTables[]> {
  if (scripts.length === 0) return [];
  const { now } = snapshot;
  snapshot.weigh(scripts.reduce((sum, { text }) => sum + text.length, 0) / CHARACTERS_PER_ITEM);
  const hashes = scripts.map(hashOf);
  const rows = await snapshot.query<{ hash: string; tables: ScriptTables; usedAt: number }>(
    'SELECT hash, tables, used_at AS "usedAt" FROM parsed_sql WHERE hash = ANY($1::text[])',
    [hashes],
  );
  const known = new Map(rows.map(({ hash, tables }) => [hash, tables]));
  const unseen = new Map(
    hashes.flatMap((hash, at) => (known.has(hash) ? [] : [[hash, scripts[at]!] as const])),
  );
  const toStore = rows.flatMap(({ hash, usedAt }) => (usedAt < now - DAY ? hash : []));
  if (unseen.size > 0) {
    snapshot.weigh(Infinity);
    const parsed = await readTables([...unseen.values()]);
    for (const [at, hash] of [...unseen.keys()].entries()) {
      known.set(hash, parsed[at]!);
      // That depends on the machine's load.
      if (parsed[at]!.unknown?.cause !== 'too_slow') toStore.push(hash);
    }
  }
  snapshot.afterwards((db) =>
    store(
      db,
      toStore.map((hash) => [hash, known.get(hash)!]),
      now,
    ),
  );
  return hashes.map((hash) => known.get(hash)!);
}
