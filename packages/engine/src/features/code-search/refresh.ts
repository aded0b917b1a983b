import { posix } from 'node:path';
import { filledTexts } from '@daywheel/core/definition/filled-texts';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import { ownFileOf, textsOf } from '@daywheel/core/definition/task-contents';
import { MAX_SEARCHED_BYTES } from '@daywheel/core/limits';
import { SECOND } from '@daywheel/core/time/duration';
import { columns, type Queryable } from '../../database/connection';
import { Snapshot } from '../../runtime/changes/snapshot';
import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';
import { packed } from '../publishing/batch-size';
import { currentFolders, type Pinning } from '../publishing/pushed-folders';
import { PUBLISHED_STAMP } from '../publishing/stamp';
import { type Piece, piecesOf } from './pieces';

// The copy of the code is brought up to date by a search, or by a duty. A publish does nothing for it.

const BYTES_PER_BATCH = 2 ** 20;
const BYTES_PER_ROW = 1000;

/** A task's own settings, or a pushed file. */
interface Source {
  taskId: number | null;
  name: string;
  digest: string;
}

interface Lacking extends Source {
  versionId: number | null;
  bytes: number;
}

interface Row extends Source, Piece {
  files?: string[];
  setting?: string;
}

const ONLINE = "state IN ('scheduling', 'paused')";

const STALE = `SELECT id, /* not null */ stamp FROM (SELECT id, ${PUBLISHED_STAMP} AS stamp FROM project p WHERE $1::int[] IS NULL OR id = ANY($1) OFFSET 0) p
  WHERE stamp <> coalesce((SELECT stamp FROM code_index WHERE project_id = p.id), '0')`;

const isSame = (a: string, b: string): string =>
  `${a}.name = ${b}.name AND ${a}.digest = ${b}.digest AND ${a}.task_id IS NOT DISTINCT FROM ${b}.task_id`;

/** Deletes the pieces of what has changed, and gives what has none. */
const COMPARE = `
  WITH online AS MATERIALIZED (
    SELECT t.id, t.name, t.version_id, md5(concat(v.source, v.definition)) AS digest, pg_column_size(v.definition) AS bytes
    FROM task t JOIN version v ON v.id = t.version_id WHERE t.project_id = $1 AND t.${ONLINE}
  ), wanted AS MATERIALIZED (
    SELECT id AS task_id, name, digest, version_id, bytes FROM online
    UNION ALL SELECT DISTINCT NULL::int, path, hash, NULL::int, NULL::int FROM unnest($2::text[], $3::text[]) AS f (path, hash)
  ), compared AS MATERIALIZED (
    -- Only a full join, which cannot be a nested loop, is safe from statistics that predate a large push.
    SELECT w.*, c.ctid AS piece FROM wanted w
      FULL JOIN (SELECT ctid, task_id, name, digest FROM code_piece WHERE project_id = $1) c ON ${isSame('w', 'c')}
    WHERE w.name IS NULL OR c.name IS NULL
  ), outdated AS (DELETE FROM code_piece WHERE ctid = ANY(ARRAY(SELECT piece FROM compared WHERE name IS NULL)))
  SELECT task_id AS "taskId", /* not null */ name, /* not null */ digest, version_id AS "versionId",
    /* not null */ coalesce(bytes, (SELECT length(content) FROM blob WHERE hash = digest)) AS bytes
  FROM compared WHERE name IS NOT NULL`;

/** A source without text gets a row too, so that it is not read again. */
const EMPTY: Piece = { firstLine: 1, signature: null, content: '' };

function rowsOfTask(source: Source, definition: TaskDefinition, taskFile: string | null): Row[] {
  const ownText = ownFileOf(definition)?.text;
  const texts = [...filledTexts(definition), { path: ['workflow'], text: ownText }];
  const pieces = texts.flatMap(({ path, text }) =>
    piecesOf(text ?? '').map((piece) => ({ ...piece, setting: path.join('.') })),
  );
  const files = [
    ...textsOf(definition).flatMap(({ file }) =>
      file ? posix.join(posix.dirname(taskFile ?? '.'), file) : [],
    ),
    ...(definition.workflow?.file ? [definition.workflow.file] : []),
  ];
  return (pieces.length > 0 ? pieces : [EMPTY]).map((piece, at) => ({
    ...source,
    ...piece,
    files: at === 0 && files.length > 0 ? files : undefined,
  }));
}

function rowsOfFile(source: Source, content: Buffer | undefined): Row[] {
  const isText = content !== undefined && content.length > 0 && !content.includes(0);
  return (isText ? piecesOf(content.toString()) : [EMPTY]).map((piece) => ({ ...source, ...piece }));
}

async function addPieces(db: Queryable, projectId: number, lacking: Lacking[]): Promise<void> {
  const versions = await db.query<{ id: number; definition: TaskDefinition; source: string | null }>(
    'SELECT id, definition, source FROM version WHERE id = ANY($1::int[])',
    [lacking.flatMap(({ versionId }) => versionId ?? [])],
  );
  const blobs = await db.query<{ hash: string; content: Buffer }>(
    `SELECT hash, content FROM blob WHERE hash = ANY($1::text[]) AND length(content) <= ${MAX_SEARCHED_BYTES}`,
    [lacking.flatMap(({ taskId, digest }) => (taskId === null ? digest : []))],
  );
  const versionOf = new Map(versions.map((version) => [version.id, version]));
  const contentOf = new Map(blobs.map(({ hash, content }) => [hash, content]));
  const rows = lacking.flatMap((source) => {
    const version = versionOf.get(source.versionId!);
    return version
      ? rowsOfTask(source, version.definition, version.source)
      : rowsOfFile(source, contentOf.get(source.digest));
  });
  await db.query(
    `INSERT INTO code_piece (project_id, task_id, name, digest, setting, first_line, signature, content, files)
     SELECT $1, task_id, name, digest, setting, first_line, signature::bit(4096), content,
       CASE WHEN files IS NOT NULL THEN ARRAY(SELECT json_array_elements_text(files)) END
     FROM unnest($2::int[], $3::text[], $4::text[], $5::text[], $6::int[], $7::text[], $8::text[], $9::json[])
       AS r (task_id, name, digest, setting, first_line, signature, content, files)`,
    [
      projectId,
      ...columns(rows, 'taskId', 'name', 'digest', 'setting', 'firstLine', 'signature', 'content'),
      rows.map(({ files }) => (files ? JSON.stringify(files) : null)),
    ],
  );
}

async function currentFiles(db: Queryable, projectId: number): Promise<{ path: string; hash: string }[]> {
  const tasks = await db.query<Pinning>(
    `SELECT t.id AS "taskId", v.definition, v.source, v.bundle_hash AS "bundleHash"
     FROM task t JOIN version v ON v.id = t.version_id WHERE t.project_id = $1 AND t.${ONLINE} AND v.bundle_hash IS NOT NULL`,
    [projectId],
  );
  const folders = await currentFolders(new Snapshot(db, 0), projectId, tasks);
  return folders.flatMap((manifest) => Array.from(manifest, ([path, { hash }]) => ({ path, hash })));
}

/** Servers take turns. The stamp is read first, so a publish that comes meanwhile leaves the project stale. */
function refreshProject(engine: Engine, projectId: number): Promise<void> {
  return engine.orm.transaction(async (manager) => {
    const db: Queryable = {
      query: async <Row>(sql: string, values?: unknown[]) =>
        (await manager.queryRunner!.query(sql, values, true)).records as Row[],
    };
    await db.query("SELECT FROM pg_advisory_xact_lock(hashtext('daywheel.code'), $1)", [projectId]);
    const [stale] = await db.query<{ id: number; stamp: string }>(STALE, [[projectId]]);
    if (!stale) return;
    const files = await currentFiles(db, projectId);
    const lacking = await db.query<Lacking>(COMPARE, [projectId, ...columns(files, 'path', 'hash')]);
    for (const some of packed(lacking, ({ bytes }) => bytes + BYTES_PER_ROW, BYTES_PER_BATCH))
      await addPieces(db, projectId, some);
    await db.query(
      'INSERT INTO code_index VALUES ($1, $2) ON CONFLICT (project_id) DO UPDATE SET stamp = excluded.stamp',
      [projectId, stale.stamp],
    );
  });
}

/** Makes the pieces of these projects agree with their current code. With null, of all. */
export async function refreshCode(engine: Engine, projectIds: number[] | null): Promise<void> {
  for (const { id } of await engine.query<{ id: number; stamp: string }>(STALE, [projectIds]))
    await refreshProject(engine, id);
}

/** Spares the next search the work, once a whole round has passed without a publish. */
export function codeRefresh(): Duty {
  let seen: number | null = null;
  let refreshed: number | null = null;
  return {
    name: 'code search',
    every: 60 * SECOND,
    async run(engine) {
      const [latest] = await engine.query<{ id: number | null }>('SELECT max(id) AS id FROM version');
      if (latest!.id === seen && seen !== refreshed) {
        await refreshCode(engine, null);
        refreshed = seen;
      }
      seen = latest!.id;
    },
  };
}
