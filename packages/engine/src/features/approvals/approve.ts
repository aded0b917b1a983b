import { type Actor, includesRole, type Role } from '@daywheel/core/actor';
import type { Confirmable } from '@daywheel/core/api/confirmation';
import { idsOf } from '@daywheel/core/ids-of';
import { msg } from '@daywheel/core/messages/message';
import { type Problem, Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../database/connection';
import type { AnyKind, ChangeKind, ChangeRequest, Plan } from '../../runtime/changes/kind';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { pushChange } from '../projects/push';
import { Approval } from '../publishing/approval/gate';
import { closeRequests, readAsked } from '../publishing/approval/stored-request';
import { STORED_BYTES } from '../publishing/bundles';
import { type PublishAnswer, publishChange } from '../publishing/publish';
import { editVariable } from './edit-variable';
import { promoteChange } from './promote';
import { type Approver, approverRefusal, findRequest, refuseIfClosed, type StoredRequest } from './requests';
import { switchOff } from './switch-off';

export interface ApproveRequest extends Approver, ChangeRequest, Confirmable {
  id: number;
  project: string;
  projectId: number;
  comment?: string;
  diffOf?: string;
}

interface ApproveDecision {
  id: number;
  projectId: number;
  approver: string;
  environment: string;
  comment: string | undefined;
  /** The kind of change that was asked for, and its decision. */
  kind: string;
  decision: unknown;
}

type ApproveAnswer = PublishAnswer & { notes?: Problem[] };

/** Every kind of change that can wait for approval. */
const KINDS: AnyKind[] = [publishChange, pushChange, promoteChange, editVariable, switchOff];

const kindNamed = (name: string): AnyKind => KINDS.find((kind) => kind.name === name)!;

/** The author, with the roles that they have now. One who could no longer ask for it is not published for. */
async function presentAuthor(db: Queryable, request: StoredRequest, environment: string): Promise<Actor> {
  const { id, author, onBehalfOf, projectId } = request;
  const roles = await db.query<{ id: number; role: Role | null }>(
    `SELECT p.id, CASE WHEN a.site_admin THEN 'admin' ELSE m.role END AS role
     FROM account a JOIN project p ON p.environment = $2 LEFT JOIN member m ON m.account_id = a.id AND m.project_id = p.id
     WHERE a.name = $1 AND NOT a.disabled AND (a.site_admin OR m.role IS NOT NULL)`,
    [author, environment],
  );
  const byProject = new Map(roles.map((held) => [held.id, held.role ?? undefined]));
  const has: Actor['has'] = (role, project) => includesRole(byProject.get(project), role);
  if (!has(request.kind === 'switch_off' ? 'admin' : 'developer', projectId))
    throw new Refusal('conflict', msg('author_has_left', { id, author }));
  return { name: author, environment, onBehalfOf: onBehalfOf ?? undefined, has };
}

async function planApproval(
  snapshot: Snapshot,
  approval: ApproveRequest,
): Promise<Plan<ApproveAnswer, ApproveDecision, unknown>> {
  const { id, project, projectId, actor, comment, dryRun, fingerprint, diffOf } = approval;
  const { environment } = actor;
  const stored = await findRequest(snapshot, projectId, id);
  refuseIfClosed(stored);
  // The author may preview it, to see that it still holds.
  const refusal = !dryRun && approverRefusal(stored, approval);
  if (refusal) throw new Refusal('forbidden', refusal);
  snapshot.weigh(stored.bytes / STORED_BYTES);
  const { kind, request } =
    stored.kind === 'switch_off' ? { kind: switchOff.name, request: {} } : await readAsked(snapshot, id);
  const asAuthor = {
    ...request,
    project,
    projectId,
    dryRun,
    fingerprint,
    diffOf,
    actor: await presentAuthor(snapshot, stored, environment),
    clearance: new Approval(id, stored.digest, actor),
  };
  const plan = await kindNamed(kind).plan(snapshot, asAuthor);
  return {
    ...plan,
    answer: plan.answer as ApproveAnswer,
    decision: { id, projectId, approver: actor.name, environment, comment, kind, decision: plan.decision },
  };
}

/** Plans a stored request again as its author, and carries it out if that is still the change that was shown. */
export const approveChange: ChangeKind<ApproveRequest, ApproveAnswer, ApproveDecision, unknown> = {
  name: 'approve',
  plan: planApproval,

  async commit(tx, approval) {
    const { id, projectId, approver, environment, comment, kind, decision } = approval;
    const stored = await findRequest(tx, projectId, id);
    refuseIfClosed(stored);
    await presentAuthor(tx, stored, environment);
    const decided = (await kindNamed(kind).commit?.(tx, decision)) ?? decision;
    await closeRequests(tx, [id], { state: 'approved', by: approver, comment });
    const alike = await tx.query<{ id: number }>(
      "SELECT id FROM publish_request WHERE project_id = $1 AND state = 'waiting' AND digest = $2",
      [projectId, stored.digest],
    );
    await closeRequests(tx, idsOf(alike), { state: 'superseded', supersededBy: id });
    return { ...approval, decision: decided };
  },

  carryOut: (tx, batch, { decision: { kind, decision }, ...change }) =>
    kindNamed(kind).carryOut(tx, batch, { ...change, decision }),
  finish: async (tx, { kind, decision }) => kindNamed(kind).finish?.(tx, decision),
  abandon: async (tx, { decision: { kind, decision }, ...change }) =>
    kindNamed(kind).abandon?.(tx, { ...change, decision }),
};
