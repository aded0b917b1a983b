import { type Message, msg } from '@daywheel/core/messages/message';
import type { ReadValue } from '@daywheel/core/parameters/value-sources';
import type { Queryable } from '../../database/connection';
import { whatRulesOut } from '../../lifecycle/dependencies/conditions';
import { valuesOf } from '../../lifecycle/values/store';

const EXPRESSION_SHOWN = 500;
const VALUES_SHOWN = 5;

/** Says which condition an instance was skipped by. */
export async function whyRuledOut(db: Queryable, id: number): Promise<Message | undefined> {
  const cause = await whatRulesOut(db, id);
  const [names] = await db.query<{ expression: string | null; upstream: string | null; read: string | null }>(
    `SELECT left(v.definition->>'when', ${EXPRESSION_SHOWN}) AS expression, (SELECT t.name FROM task t WHERE t.id = $2::int) AS upstream,
       ${valuesOf('i', 'read')} AS read
     FROM instance i JOIN version v ON v.id = i.version_id WHERE i.id = $1`,
    [id, cause?.upstreamId],
  );
  const { expression, upstream, read } = names ?? {};
  if (cause && upstream)
    return msg(cause.on === 'failure' ? 'upstream_did_not_fail' : 'upstream_ruled_out', { upstream });
  const values = (JSON.parse(read ?? '[]') as ReadValue[])
    .slice(0, VALUES_SHOWN)
    .map(({ name, text }) => `${name} = ${text}`);
  return expression ? msg('when_was_false', { expression, values }) : undefined;
}
