import { hash } from 'node:crypto';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import type { Queryable } from '../../database/connection';
import type { Tx } from '../../lifecycle/tx';
import { packed } from '../publishing/batch-size';

// Task files are kept as they were last pushed, for a pull to give back. A long one is stored in parts, a batch each.

const PART_BYTES = 512 * 1024;
/** A row costs about as much as this many bytes. */
const ROW_BYTES = 1024;
const WHOLE = "string_agg(content, '' ORDER BY part)";

interface Part {
  path: string;
  part: number;
  content: Uint8Array;
}

export interface TaskFileBatch {
  job: 'keep_files';
  parts: Part[];
}

export async function readTaskFiles(
  db: Queryable,
  projectId: number,
  paths: string[],
): Promise<Map<string, Buffer>> {
  const rows = await db.query<{ path: string; content: Buffer }>(
    `SELECT path, /* not null */ ${WHOLE} AS content FROM task_file WHERE project_id = $1 AND path = ANY($2) GROUP BY path`,
    [projectId, paths],
  );
  return new Map(rows.map(({ path, content }) => [path, content]));
}

/** Those of these task files that are not stored as they are. */
export async function changedTaskFiles(
  db: Queryable,
  projectId: number,
  paths: string[],
  files: ProjectFiles,
): Promise<ProjectFiles> {
  const rows = await db.query<{ path: string; digest: string }>(
    `SELECT path, /* not null */ encode(sha256(${WHOLE}), 'hex') AS digest FROM task_file
     WHERE project_id = $1 AND path = ANY($2) GROUP BY path`,
    [projectId, paths],
  );
  const changed = new Map(paths.map((path) => [path, files.get(path)!]));
  for (const { path, digest } of rows)
    if (hash('sha256', files.get(path)!.content) === digest) changed.delete(path);
  return changed;
}

function* partsOf(files: ProjectFiles): Generator<Part> {
  for (const [path, { content }] of files) {
    for (let part = 0; part === 0 || part * PART_BYTES < content.length; part++)
      yield { path, part, content: content.subarray(part * PART_BYTES, (part + 1) * PART_BYTES) };
  }
}

export function* taskFileBatches(files: ProjectFiles): Generator<TaskFileBatch> {
  for (const parts of packed(partsOf(files), ({ content }) => ROW_BYTES + content.length, PART_BYTES))
    yield { job: 'keep_files', parts };
}

export async function storeTaskFiles(tx: Tx, projectId: number, { parts }: TaskFileBatch): Promise<void> {
  const begun = parts.filter(({ part }) => part === 0).map(({ path }) => path);
  await tx.query('DELETE FROM task_file WHERE project_id = $1 AND path = ANY($2)', [projectId, begun]);
  await tx.query(
    'INSERT INTO task_file (project_id, path, part, content) SELECT $1, * FROM unnest($2::text[], $3::int[], $4::bytea[])',
    [
      projectId,
      parts.map(({ path }) => path),
      parts.map(({ part }) => part),
      parts.map(({ content }) => Buffer.from(content)),
    ],
  );
}
