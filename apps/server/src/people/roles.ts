// `member.role` and `account.site_admin` are what counts everywhere. This file keeps them up to date.
import { ROLES } from '@daywheel/core/actor';
import type { Tx } from '@daywheel/engine/lifecycle/tx';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { reconsiderNeeds } from '@daywheel/engine/scheduling/dispatch/needs';

const SETTLE = `
  WITH held AS (
    SELECT DISTINCT ON (account_id, project_id) account_id, project_id, role FROM (
      SELECT account_id, project_id, role_by_hand AS role FROM member WHERE role_by_hand IS NOT NULL
      UNION ALL SELECT i.account_id, g.project_id, g.role FROM identity i JOIN group_role g ON g.name = ANY(i.groups)
    ) given WHERE account_id = ANY($1::int[])
    ORDER BY account_id, project_id, array_position($2::text[], role) DESC
  ), lost AS (
    DELETE FROM member WHERE account_id = ANY($1::int[])
      AND (account_id, project_id) NOT IN (SELECT account_id, project_id FROM held)
  ), kept AS (
    INSERT INTO member (account_id, project_id, role) SELECT * FROM held
    ON CONFLICT (account_id, project_id) DO UPDATE SET role = excluded.role
  )
  UPDATE account a SET site_admin = NOT site_admin WHERE id = ANY($1::int[]) AND site_admin <> (admin_by_hand OR EXISTS (
    SELECT FROM identity i JOIN admin_group g ON g.name = ANY(i.groups) WHERE i.account_id = a.id))
  RETURNING site_admin AS "siteAdmin"`;

/** Works out the roles of these accounts again, from what was given by hand and from their groups. */
export type Settle = (accountIds: number[]) => Promise<void>;

/** Changes what roles follow from. Such changes take turns, so that none is worked out from a stale read. */
export async function changeRoles<Result>(
  engine: Engine,
  change: (tx: Tx, settle: Settle) => Promise<Result>,
): Promise<Result> {
  let hasNewAdmin = false;
  const result = await engine.transact((tx) => {
    tx.signals.add('changed');
    return change(tx, async (accountIds) => {
      const changed = await tx.query<{ siteAdmin: boolean }>(SETTLE, [accountIds, [...ROLES]]);
      hasNewAdmin ||= changed.some(({ siteAdmin }) => siteAdmin);
    });
  });
  if (hasNewAdmin) await reconsiderNeeds(engine);
  return result;
}
