import { hash as digest } from 'node:crypto';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import { memoize } from 'es-toolkit/function/memoize';
import type { Queryable } from '../../database/connection';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { packed } from './batch-size';

const BYTES_PER_INSERT = 8 * 2 ** 20;
const ENTRIES_PER_INSERT = 50_000;
/** So many entries of a manifest take as long to handle as one instance. */
export const ENTRIES_PER_ITEM = 10;

export interface Entry {
  hash: string;
  executable: boolean;
}

/** By path. */
export type Manifest = ReadonlyMap<string, Entry>;

export const NO_FILES: Manifest = new Map();

export interface Bundle {
  hash: string;
  manifest: Manifest;
}

export const isSameEntry = (one: Entry | undefined, other: Entry | undefined): boolean =>
  one?.hash === other?.hash && one?.executable === other?.executable;

export function manifestOf(files: ProjectFiles): Manifest {
  return new Map(
    Array.from(files, ([path, { content, executable }]) => [
      path,
      { hash: digest('sha256', content), executable },
    ]),
  );
}

/** Those of these paths that it has. */
export function partOf(manifest: Manifest, paths: string[]): Manifest {
  return new Map(paths.filter((path) => manifest.has(path)).map((path) => [path, manifest.get(path)!]));
}

function textOf(manifest: Manifest): string {
  const entries = Array.from(
    manifest,
    ([path, { hash, executable }]) => [path, { hash, executable }] as const,
  );
  return JSON.stringify(Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1))));
}

/** Null for no files. */
export function bundleOf(manifest: Manifest): Bundle | null {
  return manifest.size === 0 ? null : { hash: digest('sha256', textOf(manifest)), manifest };
}

/** Stores each distinct content once. It needs no lock, since nothing reads a bundle until a version names it. */
export async function storeFolder(db: Queryable, folder: Bundle, files: ProjectFiles): Promise<void> {
  // Also if the bundle is there: a cancelled push may have stored it just after a clean-up removed its files.
  const fresh = new Map([...files].map(([path, { content }]) => [folder.manifest.get(path)!.hash, content]));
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
  if ((await db.query('SELECT FROM bundle WHERE hash = $1', [folder.hash])).length === 0)
    await storeBundles(db, [folder]);
}

/** By the bundle's hash. */
export const manifestsAsJson = (bundles: Bundle[]): string =>
  `{${bundles.map(({ hash, manifest }) => `"${hash}":${textOf(manifest)}`).join()}}`;

/** Their contents are stored already. */
export async function storeBundles(db: Queryable, bundles: Bundle[]): Promise<void> {
  const inOrder = bundles.toSorted((a, b) => (a.hash < b.hash ? -1 : 1));
  for (const some of packed(inOrder, ({ manifest }) => manifest.size, ENTRIES_PER_INSERT)) {
    await db.query(
      'INSERT INTO bundle SELECT key, value FROM jsonb_each($1) ORDER BY key ON CONFLICT DO NOTHING',
      [manifestsAsJson(some)],
    );
  }
}

const bySnapshot = new WeakMap<Snapshot, Manifests>();

/** The manifests that one piece of work needs, each read once. */
export class Manifests {
  private readonly known = new Map<string, Manifest>();

  private constructor(private readonly db: Snapshot) {}

  /** All parts of one plan share them, and so see those that are not stored yet. */
  static of(snapshot: Snapshot): Manifests {
    if (!bySnapshot.has(snapshot)) bySnapshot.set(snapshot, new Manifests(snapshot));
    return bySnapshot.get(snapshot)!;
  }

  /** Gives its hash. */
  add(bundle: Bundle | null): string | null {
    if (bundle) this.known.set(bundle.hash, bundle.manifest);
    return bundle?.hash ?? null;
  }

  async load(hashes: (string | null | undefined)[]): Promise<void> {
    const wanted = [...new Set(hashes)].filter((hash) => hash && !this.known.has(hash));
    if (wanted.length === 0) return;
    const rows = await this.db.query<{ hash: string; manifest: Record<string, Entry> }>(
      'SELECT hash, manifest FROM bundle WHERE hash = ANY($1)',
      [wanted],
    );
    for (const { hash, manifest } of rows) {
      const entries = Object.entries(manifest);
      this.db.weigh(entries.length / ENTRIES_PER_ITEM);
      this.known.set(hash, new Map(entries));
    }
  }

  /** It has been added or loaded. */
  get(hash: string | null | undefined): Manifest {
    return hash ? this.known.get(hash)! : NO_FILES;
  }
}

const hashesIn = (entries: Iterable<Entry>): string[] => [
  ...new Set(Array.from(entries, ({ hash }) => hash)),
];

/** By the hash of the content. */
export async function readSizes(db: Queryable, entries: Iterable<Entry>): Promise<Map<string, number>> {
  const rows = await db.query<{ hash: string; bytes: number }>(
    'SELECT hash, /* not null */ length(content) AS bytes FROM blob WHERE hash = ANY($1)',
    [hashesIn(entries)],
  );
  return new Map(rows.map(({ hash, bytes }) => [hash, bytes]));
}

export async function readContents(db: Queryable, entries: Iterable<Entry>): Promise<Map<string, Buffer>> {
  const rows = await db.query<{ hash: string; content: Buffer }>(
    'SELECT hash, content FROM blob WHERE hash = ANY($1)',
    [hashesIn(entries)],
  );
  return new Map(rows.map(({ hash, content }) => [hash, content]));
}

/** So many bytes take as long to store or read as one instance. */
export const STORED_BYTES = 1000;

const filesIn = (manifest: Manifest, contents: Map<string, Buffer>): ProjectFiles =>
  new Map(
    Array.from(manifest, ([path, { hash, executable }]) => [
      path,
      { content: contents.get(hash)!, executable },
    ]),
  );

export async function readFiles(db: Snapshot, manifest: Manifest): Promise<ProjectFiles> {
  if (manifest.size === 0) return new Map();
  for (const bytes of (await readSizes(db, manifest.values())).values()) db.weigh(bytes / STORED_BYTES);
  return filesIn(manifest, await readContents(db, manifest.values()));
}

/** Gives the files of any of these bundles, after two queries for all of them. */
export async function readBundles(
  db: Snapshot,
  hashes: (string | null)[],
): Promise<(hash: string | null) => ProjectFiles> {
  const manifests = Manifests.of(db);
  await manifests.load(hashes);
  const entries = [...new Set(hashes)].flatMap((hash) => [...manifests.get(hash).values()]);
  const contents = entries.length > 0 ? await readContents(db, entries) : new Map<string, Buffer>();
  return memoize((hash: string | null) => filesIn(manifests.get(hash), contents));
}
