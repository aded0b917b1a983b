import { deserialize } from 'node:v8';
import type { RequestKind, RequestState } from '@daywheel/core/api/approvals';
import type { GitRevision } from '@daywheel/core/api/git-revision';
import type { Queryable } from '../../../database/connection';
import type { Tx } from '../../../lifecycle/tx';

/** What a list says of a request. */
export interface Summary {
  /** The first few of its tasks. */
  names: string[];
  tasks: number;
  files: number;
  filesNotShown: number;
  revision?: GitRevision | null;
  /** The stored comment of a promotion or a roll-back, which names the environment or the version. */
  origin?: string;
  /** The one that it sets or removes. */
  variable?: string;
}

export interface NewRequest {
  projectId: number;
  kind: RequestKind;
  author: string;
  onBehalfOf: string | null;
  digest: string;
  summary: Summary;
  sources: string[];
  bundles: string[];
  bytes: number;
}

/** The kind of change that was asked for, and its request without the actor. */
export interface Asked {
  kind: string;
  request: object;
}

export type RequestBatch =
  | { job: 'keep_request'; number: number; content: Uint8Array }
  | { job: 'keep_diffs'; diffs: { number: number; task: string | null; diff: Uint8Array }[] };

/** It is hidden until `openRequest`. */
export async function insertRequest(tx: Tx, request: NewRequest): Promise<number> {
  const { projectId, kind, author, onBehalfOf, digest, summary, sources, bundles, bytes } = request;
  const [row] = await tx.query<{ id: number }>(
    `INSERT INTO publish_request (project_id, kind, state, author, on_behalf_of, digest, summary, sources, bundles, bytes, created_at, is_told)
     VALUES ($1, $2, 'storing', $3, $4, $5, $6, $7, $8, $9, $10, true) RETURNING id`,
    [projectId, kind, author, onBehalfOf, digest, summary, sources, bundles, bytes, tx.now],
  );
  return row!.id;
}

export async function storeRequestBatch(tx: Tx, id: number, batch: RequestBatch): Promise<void> {
  if (batch.job === 'keep_request') {
    await tx.query('INSERT INTO publish_request_part VALUES ($1, $2, $3)', [
      id,
      batch.number,
      Buffer.from(batch.content),
    ]);
    return;
  }
  const { diffs } = batch;
  await tx.query(
    'INSERT INTO publish_request_diff SELECT $1, * FROM unnest($2::int[], $3::text[], $4::bytea[])',
    [
      id,
      diffs.map(({ number }) => number),
      diffs.map(({ task }) => task),
      diffs.map(({ diff }) => Buffer.from(diff)),
    ],
  );
}

export async function openRequest(tx: Tx, id: number): Promise<void> {
  await tx.query("UPDATE publish_request SET state = 'waiting', is_told = false WHERE id = $1", [id]);
  tx.signals.add('changed').add('duties');
}

export async function readAsked(db: Queryable, id: number): Promise<Asked> {
  const parts = await db.query<{ content: Buffer }>(
    'SELECT content FROM publish_request_part WHERE request_id = $1 ORDER BY number',
    [id],
  );
  return deserialize(Buffer.concat(parts.map(({ content }) => content))) as Asked;
}

interface Closing {
  state: Exclude<RequestState, 'waiting'>;
  by?: string;
  comment?: string;
  supersededBy?: number;
}

/** Closes those of these requests that still wait, and gives their ids. */
export async function closeRequests(tx: Tx, ids: number[], closing: Closing): Promise<number[]> {
  if (ids.length === 0) return [];
  const closed = await tx.query<{ id: number }>(
    `UPDATE publish_request SET state = $2, closed_at = $3, closed_by = $4, comment = nullif($5, ''), superseded_by = $6,
       sources = '{}', bundles = '{}', is_told = false
     WHERE id = ANY($1::int[]) AND state = 'waiting' RETURNING id`,
    [ids, closing.state, tx.now, closing.by, closing.comment, closing.supersededBy],
  );
  tx.signals.add('changed').add('duties');
  return closed.map(({ id }) => id).sort((a, b) => a - b);
}
