import type { AnswerOf, RequestOf } from '@daywheel/protocol/calls';
import type { Queryable } from '../../database/connection';

/** One socket carries a worker's files and its claims, so no answer may keep it, or the server, busy for long. */
const PIECE_BYTES = 2 ** 19;
/** What an entry takes besides its path. */
const ENTRY_BYTES = 80;

export async function manifestPiece(
  db: Queryable,
  { bundleHash, piece }: RequestOf<'manifest'>,
): Promise<AnswerOf<'manifest'>> {
  const [found] = await db.query<{ entries: AnswerOf<'manifest'>['entries']; isLast: boolean }>(
    `SELECT coalesce(json_agg(json_build_array(key, value->'hash', value->'executable')) FILTER (WHERE piece = $2::int), '[]')
         AS entries,
       coalesce(max(piece), 0) <= $2::int AS /* not null */ "isLast"
     FROM (
       SELECT key, value, sum(octet_length(key) + $3::int) OVER (ROWS UNBOUNDED PRECEDING) / $4::int AS piece
       FROM jsonb_each((SELECT manifest FROM bundle WHERE hash = $1))
     ) entry`,
    [bundleHash, piece, ENTRY_BYTES, PIECE_BYTES],
  );
  return found!;
}

/** Files go by their paths, so that a worker gets nothing that is not in the bundle. */
export function contentsPiece(
  db: Queryable,
  { bundleHash, paths, offset }: RequestOf<'contents'>,
): Promise<AnswerOf<'contents'>> {
  // Without the `||`, the stored manifest would be decompressed again for each path.
  return db.query<{ path: string; size: number; bytes: Buffer }>(
    `SELECT /* not null */ path, size,
       substring(content FROM greatest(-start, 0)::int + 1 FOR $4::int - greatest(start, 0)::int) AS bytes
     FROM (
       SELECT n, path, content, size, sum(size) OVER (ORDER BY n) - size - $3::int AS start
       FROM unnest($2::text[]) WITH ORDINALITY AS f (path, n), LATERAL (
         SELECT content, octet_length(content) AS size FROM blob
         WHERE hash = (SELECT manifest || '{}' FROM bundle WHERE hash = $1)->path->>'hash' LIMIT 1
       ) b
     ) file WHERE start < $4::int ORDER BY n`,
    [bundleHash, paths, offset, PIECE_BYTES],
  );
}
