import { createHash } from 'node:crypto';
import type { ProjectFile, ProjectFiles } from '@daywheel/core/definition/project-files';
import { columns, type Queryable } from '../../database/connection';

type Manifest = Record<string, { hash: string; executable: boolean }>;

const hashOf = (content: Uint8Array | string): string => createHash('sha256').update(content).digest('hex');

/** Stores a folder, each distinct content once. Returns its hash, or null for an empty one. */
export async function storeBundle(db: Queryable, files: ProjectFiles): Promise<string | null> {
  if (files.size === 0) return null;
  const entries = [...files]
    .map(([path, { content, executable }]) => ({ path, content, executable, hash: hashOf(content) }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  const stored = await db.query<{ hash: string }>(
    'SELECT hash FROM blob WHERE hash = ANY($1)',
    columns(entries, 'hash'),
  );
  const known = new Set(stored.map(({ hash }) => hash));
  const fresh = entries.filter(({ hash }) => !known.has(hash));

  // One binary parameter, cut up in SQL: an array of bytea would travel as hex.
  await db.query(
    `INSERT INTO blob
     SELECT hash, substring($3::bytea FROM (sum(size) OVER (ORDER BY n) - size + 1)::int FOR size)
     FROM unnest($1::text[], $2::int[]) WITH ORDINALITY AS f (hash, size, n) ON CONFLICT DO NOTHING`,
    [
      fresh.map(({ hash }) => hash),
      fresh.map(({ content }) => content.length),
      Buffer.concat(fresh.map(({ content }) => content)),
    ],
  );
  const manifest = JSON.stringify(
    Object.fromEntries(entries.map(({ path, hash, executable }) => [path, { hash, executable }])),
  );
  await db.query('INSERT INTO bundle VALUES ($1, $2) ON CONFLICT DO NOTHING', [hashOf(manifest), manifest]);
  return hashOf(manifest);
}

export async function readBundle(db: Queryable, hash: string | null): Promise<ProjectFiles> {
  if (hash === null) return new Map();
  const rows = await db.query<ProjectFile & { path: string }>(
    `SELECT f.key AS path, content, f.value->'executable' AS executable
     FROM bundle, jsonb_each(manifest) f JOIN blob ON blob.hash = f.value->>'hash' WHERE bundle.hash = $1`,
    [hash],
  );
  return new Map(rows.map(({ path, content, executable }) => [path, { content, executable }]));
}

/** The paths that were added, removed or edited between two folders. */
export async function changedPaths(
  db: Queryable,
  before: string | null,
  after: string | null,
): Promise<string[]> {
  const rows = await db.query<{ hash: string; manifest: Manifest }>(
    'SELECT * FROM bundle WHERE hash IN ($1, $2)',
    [before, after],
  );
  const [old = {}, fresh = {}] = [before, after].map(
    (hash) => rows.find((row) => row.hash === hash)?.manifest,
  );
  return Object.keys({ ...old, ...fresh })
    .filter(
      (path) => old[path]?.hash !== fresh[path]?.hash || old[path]?.executable !== fresh[path]?.executable,
    )
    .sort();
}
