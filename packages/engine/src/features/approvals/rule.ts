import type { Actor } from '@daywheel/core/actor';
import type { ApprovalRule } from '@daywheel/core/api/approvals';
import { PROD } from '@daywheel/core/environment';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../database/connection';
import type { Project } from '../../database/entities/project';
import { needsApproval, requiresApproval } from '../../lifecycle/reads/approval-rule';
import type { Tx } from '../../lifecycle/tx';
import type { Engine } from '../../runtime/engine';
import { closeRequests, insertRequest, openRequest } from '../publishing/approval/stored-request';
import { transactBetweenPublishes } from '../publishing/turn';
import { cancelTestRuns } from './test-runs';

export async function readRule(db: Queryable, projectId: number): Promise<ApprovalRule> {
  const [rule] = await db.query<ApprovalRule>(
    `SELECT ${needsApproval('$1')} AS required, count(*) AS waiting
     FROM publish_request WHERE project_id = $1 AND state = 'waiting'`,
    [projectId],
  );
  return rule!;
}

async function ownSwitchOff(tx: Tx, projectId: number, actor: Actor): Promise<number | undefined> {
  const [request] = await tx.query<{ id: number }>(
    "SELECT id FROM publish_request WHERE project_id = $1 AND state = 'waiting' AND kind = 'switch_off' AND author = $2 AND on_behalf_of IS NOT DISTINCT FROM $3",
    [projectId, actor.name, actor.onBehalfOf],
  );
  return request?.id;
}

async function askToSwitchOff(tx: Tx, projectId: number, actor: Actor): Promise<number> {
  const id = await insertRequest(tx, {
    projectId,
    kind: 'switch_off',
    author: actor.name,
    onBehalfOf: actor.onBehalfOf ?? null,
    digest: 'switch_off',
    summary: { names: [], tasks: 0, files: 0, filesNotShown: 0 },
    sources: [],
    bundles: [],
    bytes: 0,
  });
  await openRequest(tx, id);
  return id;
}

/** Switching on takes effect at once. Switching off becomes a request, or one person could do it around a publish. */
export function setRule(
  engine: Engine,
  project: Project,
  required: boolean,
  actor: Actor,
): Promise<ApprovalRule & { requestId?: number }> {
  if (required && project.environment !== PROD) throw new Refusal('invalid', msg('approval_only_in_prod'));
  return transactBetweenPublishes(engine, project, async (tx) => {
    const own = await ownSwitchOff(tx, project.id, actor);
    let requestId: number | undefined;
    if (required) {
      await tx.query('INSERT INTO approval_rule VALUES ($1) ON CONFLICT DO NOTHING', [project.id]);
      await closeRequests(tx, own ? [own] : [], { state: 'withdrawn', by: actor.name });
      await cancelTestRuns(tx, project.id, actor);
      tx.signals.add('changed');
    } else if (await requiresApproval(tx, project.id))
      requestId = own ?? (await askToSwitchOff(tx, project.id, actor));
    return { ...(await readRule(tx, project.id)), requestId };
  });
}
