import type { Actor } from '@daywheel/core/actor';
import type { RunGroupState, RunGroupView } from '@daywheel/core/api/run-groups';
import { type InstanceFacts, rerunModeRefusal } from '@daywheel/core/lifecycle/operations';
import { hasEnded } from '@daywheel/core/lifecycle/states';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../database/connection';
import { type Named, NAMED_COLUMNS, NAMED_FROM, refOf } from '../../lifecycle/reads/subjects';
import { OF_RUN_GROUP } from '../../lifecycle/run-groups';
import { NO_CHANGE } from '../../lifecycle/transitions/deferrals';

interface Member extends Named, Pick<InstanceFacts, 'attempts' | 'rerunMode'> {
  key: string | null;
  calledOff: boolean;
  /** It goes on without anyone's help, or what follows from it is still to be worked out. */
  canProgress: boolean;
}

const MEMBERS = `SELECT ${NAMED_COLUMNS}, i.attempts, v.rerun_mode AS "rerunMode", i.called_off AS "calledOff",
    (SELECT key FROM run_group WHERE id = i.run_group_id),
    (i.state = 'running' OR (i.state IN ('waiting', 'queued', 'retrying') AND i.unmet = 0)
      OR EXISTS (SELECT FROM rejudging WHERE instance_id = i.id OFFSET 0)
      OR EXISTS (SELECT FROM deferral WHERE change_id = ${NO_CHANGE} AND plan_time = i.plan_time AND instance_id = i.id OFFSET 0)
    ) AS "canProgress"
  FROM ${NAMED_FROM} WHERE i.id = ANY(ARRAY(
    SELECT id FROM instance WHERE ${OF_RUN_GROUP} (SELECT run_group_id FROM instance WHERE id = $1 AND kind = 'manual')
  )) ORDER BY i.id`;

export async function membersWith(db: Queryable, id: number): Promise<Member[]> {
  const members = await db.query<Member>(MEMBERS, [id]);
  if (members.length === 0) throw new Refusal('not_found', msg('not_manual_run', { id }));
  return members;
}

const isDropped = ({ state, reason }: Member): boolean => state === 'skipped' && reason !== 'condition';
export const isRerunnable = (member: Pick<Member, 'state' | 'reason' | 'attempts' | 'rerunMode'>): boolean =>
  (member.state === 'failed' || member.reason === 'dropped') && !rerunModeRefusal(member);

function stateOf(members: Member[]): RunGroupState {
  if (members.some(({ canProgress }) => canProgress)) return 'running';
  if (members.some(({ state }) => !hasEnded(state))) return 'blocked';
  const failed = members.filter(({ state }) => state === 'failed');
  if (members.some(isDropped) || failed.some(({ calledOff }) => calledOff)) return 'cancelled';
  return failed.length > 0 ? 'failed' : 'succeeded';
}

/** The manual run that this instance belongs to. */
export async function showRunGroup(db: Queryable, id: number, actor: Actor): Promise<RunGroupView> {
  const members = await membersWith(db, id);
  return {
    state: stateOf(members),
    key: actor.has('viewer', members[0]!.projectId) ? members[0]!.key : null,
    instances: members.map((member) => refOf(member, actor)),
    unended: members.filter(({ state }) => !hasEnded(state)).length,
    rerunnable: members.filter(isRerunnable).length,
  };
}
