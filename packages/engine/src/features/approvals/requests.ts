import type { Actor } from '@daywheel/core/actor';
import type { RequestDiff, RequestKind, RequestState, RequestView } from '@daywheel/core/api/approvals';
import type { Page } from '@daywheel/core/api/fields';
import { outcomeOf } from '@daywheel/core/api/request-text';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { type Message, msg } from '@daywheel/core/messages/message';
import { parseMessage } from '@daywheel/core/messages/serialize';
import { Refusal } from '@daywheel/core/refusal';
import { formatOptionalTime, formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';
import { decodedLength, decodeWithMessages } from '../../runtime/changes/encoding';
import type { Summary } from '../publishing/approval/stored-request';

/** A page of diffs ends once it has this many bytes. */
const PAGE_BYTES = 512 * 1024;

export interface StoredRequest {
  id: number;
  projectId: number;
  kind: RequestKind;
  state: RequestState;
  author: string;
  onBehalfOf: string | null;
  digest: string;
  summary: Summary;
  bytes: number;
  createdAt: number;
  closedAt: number | null;
  closedBy: string | null;
  comment: string | null;
  supersededBy: number | null;
}

export const REQUESTS = `SELECT id, project_id AS "projectId", kind, state, author, on_behalf_of AS "onBehalfOf", digest, summary, bytes,
    created_at AS "createdAt", closed_at AS "closedAt", closed_by AS "closedBy", comment, superseded_by AS "supersededBy"
  FROM publish_request WHERE state <> 'storing'`;

export async function findRequest(db: Queryable, projectId: number, id: number): Promise<StoredRequest> {
  const [request] = await db.query<StoredRequest>(`${REQUESTS} AND project_id = $1 AND id = $2::bigint`, [
    projectId,
    id,
  ]);
  if (!request) throw new Refusal('not_found', msg('no_such_request', { id }));
  return request;
}

export function listRequests(
  db: Queryable,
  projectId: number,
  { state, before, limit }: { state?: 'waiting' | 'closed'; before?: number; limit: number },
): Promise<StoredRequest[]> {
  return db.query<StoredRequest>(
    `${REQUESTS} AND project_id = $1 AND (id < $2::bigint) IS NOT FALSE
       AND ((state = 'waiting') = ($3::text = 'waiting')) IS NOT FALSE ORDER BY id DESC LIMIT $4`,
    [projectId, before, state, limit],
  );
}

export async function listDiffs(
  db: Queryable,
  id: number,
  after: number,
  limit: number,
): Promise<Page<Untranslated<RequestDiff>>> {
  const rows = await db.query<{ number: number; diff: Buffer }>(
    'SELECT number, diff FROM publish_request_diff WHERE request_id = $1 AND number > $2::bigint ORDER BY number LIMIT $3',
    [id, after, limit + 1],
  );
  const items: Untranslated<RequestDiff>[] = [];
  for (let bytes = 0; items.length < Math.min(rows.length, limit) && bytes < PAGE_BYTES;) {
    const { diff } = rows[items.length]!;
    bytes += decodedLength(diff);
    items.push(decodeWithMessages(diff) as Untranslated<RequestDiff>);
  }
  return { items, next: items.length < rows.length ? String(rows[items.length - 1]!.number) : null };
}

export function titleOf({ kind, summary }: StoredRequest): Message {
  if (kind === 'switch_off') return msg('request_switch_off');
  const { names, tasks, origin, variable } = summary;
  if (kind === 'set_variable' || kind === 'remove_variable')
    return msg(`request_${kind}`, { name: variable! });
  const { environment: from, version } = (parseMessage(origin ?? null)?.params ?? {}) as {
    environment?: string;
    version?: number;
  };
  return msg('request_title', {
    kind: msg(`request_kind_${kind}`),
    tasks: msg('list_and_more', { items: names, more: tasks - names.length }),
    from,
    version,
  });
}

export function viewOf(request: StoredRequest, zone: string): Untranslated<RequestView> {
  const { id, kind, state, author, onBehalfOf, summary, closedBy, comment, supersededBy } = request;
  const { tasks, files, filesNotShown, revision = null } = summary;
  return {
    id,
    kind,
    state,
    title: titleOf(request),
    author,
    onBehalfOf,
    tasks,
    files,
    filesNotShown,
    revision,
    createdAt: formatTime(request.createdAt, zone),
    closedAt: formatOptionalTime(request.closedAt, zone),
    closedBy,
    comment,
    supersededBy,
  };
}

export function refuseIfClosed(request: StoredRequest): void {
  if (request.state !== 'waiting') throw new Refusal('conflict', outcomeOf(request));
}

/** Whoever issued a service account's token is an author of what it asks for. */
export function isAuthor({ author, onBehalfOf }: StoredRequest, { name }: Pick<Actor, 'name'>): boolean {
  return name === author || name === onBehalfOf;
}

export interface Approver {
  actor: Actor;
  /** They are whoever can read the server's data directory. */
  hasLocalToken: boolean;
  /** Who made their token, if somebody else did. */
  tokenIssuer: string | null;
}

/** Why this is not a second person, if it is not. */
export function approverRefusal(
  request: StoredRequest,
  { actor, hasLocalToken, tokenIssuer }: Approver,
): Message | null {
  if (actor.onBehalfOf !== undefined) return msg('service_account_cannot_approve');
  if (hasLocalToken) return msg('local_token_cannot_approve');
  if (isAuthor(request, actor)) return msg('author_cannot_approve');
  const isAuthors = tokenIssuer !== null && isAuthor(request, { name: tokenIssuer });
  return isAuthors ? msg('authors_token_cannot_approve', { author: tokenIssuer }) : null;
}
