import type { CodeMatch, CodeMatches } from '@daywheel/core/api/tables';
import { groupBy } from '@daywheel/core/group-by';
import type { Engine } from '../../runtime/engine';
import { signatureOf } from './pieces';
import { refreshCode } from './refresh';
import { inTurn } from './turns';

const LINES_SHOWN = 5;
const TASKS_SHOWN = 5;
/** Characters on each side of a match. */
const CONTEXT = 80;

interface Found {
  projectId: number;
  project: string;
  isFile: boolean;
  name: string;
  digest: string;
  setting: string | null;
  firstLine: number;
  content: string;
}

// The signatures rule out most pieces. The rest are put in order first, so that only as many are read as are needed.
const FIND = `
  SELECT project_id AS "projectId", project, task_id IS NULL AS "isFile", name, digest, setting, first_line AS "firstLine", content
  FROM (
    SELECT p.name AS project, c.project_id, c.task_id, c.name, c.digest, c.setting, c.first_line, c.content
    FROM code_piece c JOIN project p ON p.id = c.project_id
    WHERE ($3::int[] IS NULL OR c.project_id = ANY($3))
      AND coalesce(signature & $2::bit(4096) = $2::bit(4096), strpos(lower(content), lower($1)) > 0)
    ORDER BY p.name COLLATE "C", c.name COLLATE "C", c.first_line OFFSET 0
  ) c WHERE strpos(lower(content), lower($1)) > 0 LIMIT $4`;

const USERS = `
  SELECT project_id AS "projectId", /* not null */ file, /* not null */ (array_agg(name ORDER BY name))[1:${TASKS_SHOWN}] AS tasks
  FROM code_piece, unnest(files) file WHERE project_id = ANY($1::int[]) AND files IS NOT NULL AND file = ANY($2::text[]) GROUP BY 1, 2`;

function linesOf({ content, firstLine }: Found, text: string): CodeMatch['lines'] {
  return content.split('\n').flatMap((line, index) => {
    const at = line.toLowerCase().indexOf(text.toLowerCase());
    if (at < 0) return [];
    const [from, to] = [Math.max(at - CONTEXT, 0), at + text.length + CONTEXT];
    const shown = `${from > 0 ? '…' : ''}${line.slice(from, to)}${to < line.length ? '…' : ''}`;
    // A cut may have split a surrogate pair.
    return { number: firstLine + index, text: shown.replace(/\p{Cs}/gu, '').trim() };
  });
}

/** Finds a text, in any case, in the current code of these projects' online tasks. With null, of all. */
export async function searchCode(
  engine: Engine,
  projectIds: number[] | null,
  { search, limit }: { search: string; limit: number },
): Promise<CodeMatches> {
  const found = await inTurn(engine, projectIds, async () => {
    await refreshCode(engine, projectIds);
    return engine.query<Found>(FIND, [search, signatureOf(search), projectIds, limit + 1]);
  });
  const shown = found.slice(0, limit);
  const files = shown.filter(({ isFile }) => isFile);
  const users = await engine.query<{ projectId: number; file: string; tasks: string[] }>(USERS, [
    files.map(({ projectId }) => projectId),
    files.map(({ name }) => name),
  ]);
  const bySource = groupBy(shown, ({ projectId, name, digest, setting }) =>
    [projectId, name, digest, setting].join('\n'),
  );
  const items = bySource.map((pieces): CodeMatch => {
    const { projectId, project, isFile, name, setting } = pieces[0];
    const named = users.find((user) => user.projectId === projectId && user.file === name);
    return {
      project,
      file: isFile ? name : null,
      setting,
      tasks: isFile ? (named?.tasks ?? []) : [name],
      lines: pieces.flatMap((piece) => linesOf(piece, search)).slice(0, LINES_SHOWN),
    };
  });
  return { items, truncated: found.length > limit };
}
