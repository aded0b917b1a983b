import { createHash } from 'node:crypto';
import type { ProjectFile, ProjectFiles } from '@daywheel/core/definition/project-files';
import type { Queryable } from '../../database/connection';
import { packed } from './batch-size';

const BYTES_PER_INSERT = 8 * 2 ** 20;

type Manifest = Record<string, { hash: string; executable: boolean }>;

const hashOf = (content: Uint8Array | string): string => createHash('sha256').update(content).digest('hex');

export interface Bundle {
  hash: string;
  manifest: Manifest;
}

/** Null for an empty folder. */
export function bundleOf(files: ProjectFiles): Bundle | null {
  if (files.size === 0) return null;
  const manifest = Object.fromEntries(
    [...files]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([path, { content, executable }]) => [path, { hash: hashOf(content), executable }]),
  );
  return { hash: hashOf(JSON.stringify(manifest)), manifest };
}

/** Stores each distinct content once. It needs no lock, since nothing reads a bundle until a version names it. */
export async function storeBundle(db: Queryable, bundle: Bundle, files: ProjectFiles): Promise<void> {
  if ((await db.query('SELECT FROM bundle WHERE hash = $1', [bundle.hash])).length > 0) return;
  const fresh = new Map([...files].map(([path, { content }]) => [bundle.manifest[path]!.hash, content]));
  const stored = await db.query<{ hash: string }>('SELECT hash FROM blob WHERE hash = ANY($1)', [
    [...fresh.keys()],
  ]);
  for (const { hash } of stored) fresh.delete(hash);

  // In the order of their hashes, so that two pushes of the same files cannot deadlock.
  const blobs = [...fresh].sort(([a], [b]) => (a < b ? -1 : 1));
  for (const some of packed(blobs, ([, content]) => content.length, BYTES_PER_INSERT)) {
    // One binary parameter, cut up in SQL: an array of bytea would travel as hex.
    await db.query(
      `INSERT INTO blob
       SELECT hash, substring($3::bytea FROM (sum(size) OVER (ORDER BY n) - size + 1)::int FOR size)
       FROM unnest($1::text[], $2::int[]) WITH ORDINALITY AS f (hash, size, n) ON CONFLICT DO NOTHING`,
      [
        some.map(([hash]) => hash),
        some.map(([, content]) => content.length),
        Buffer.concat(some.map(([, content]) => content)),
      ],
    );
  }
  await db.query('INSERT INTO bundle VALUES ($1, $2) ON CONFLICT DO NOTHING', [
    bundle.hash,
    JSON.stringify(bundle.manifest),
  ]);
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

/** The paths that were added, removed or edited between two folders, of which one may be `unstored`. */
export async function changedPaths(
  db: Queryable,
  before: string | null,
  after: string | null,
  unstored?: Bundle | null,
): Promise<string[]> {
  const rows = await db.query<Bundle>('SELECT * FROM bundle WHERE hash IN ($1, $2)', [before, after]);
  const [old = {}, fresh = {}] = [before, after].map(
    (hash) => [unstored, ...rows].find((bundle) => bundle?.hash === hash)?.manifest,
  );
  return Object.keys({ ...old, ...fresh })
    .filter(
      (path) => old[path]?.hash !== fresh[path]?.hash || old[path]?.executable !== fresh[path]?.executable,
    )
    .sort();
}
