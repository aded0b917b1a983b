import type { Role } from '@daywheel/core/actor';
import type { GroupRole } from '@daywheel/core/api/people';
import { idsOf } from '@daywheel/core/ids-of';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Tx } from '@daywheel/engine/lifecycle/tx';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Injectable } from '@nestjs/common';
import { changeRoles } from '../people/roles';
import { requireAnAdmin } from './users';

async function peopleIn(tx: Tx, group: string): Promise<number[]> {
  return idsOf(
    await tx.query<{ id: number }>('SELECT account_id AS id FROM identity WHERE $1 = ANY(groups)', [group]),
  );
}

function requireRemoved(removed: unknown[], group: string): void {
  if (removed.length === 0) throw new Refusal('not_found', msg('group_has_no_role', { group }));
}

/** The roles that the identity provider's groups give. A change holds at once for all who are in the group. */
@Injectable()
export class Groups {
  constructor(private readonly engine: Engine) {}

  list(projectId: number): Promise<GroupRole[]> {
    return this.engine.query<GroupRole>(
      'SELECT name AS "group", role FROM group_role WHERE project_id = $1 ORDER BY name',
      [projectId],
    );
  }

  setRole(projectId: number, group: string, role: Role | null): Promise<void> {
    return changeRoles(this.engine, async (tx, settle) => {
      const removed = await tx.query<{ name: string }>(
        'DELETE FROM group_role WHERE project_id = $1 AND name = $2 RETURNING name',
        [projectId, group],
      );
      if (role === null) requireRemoved(removed, group);
      else await tx.query('INSERT INTO group_role VALUES ($1, $2, $3)', [projectId, group, role]);
      await settle(await peopleIn(tx, group));
    });
  }

  listAdmins(): Promise<{ group: string }[]> {
    return this.engine.query<{ group: string }>('SELECT name AS "group" FROM admin_group ORDER BY name');
  }

  setAdmin(group: string, siteAdmin: boolean): Promise<void> {
    return changeRoles(this.engine, async (tx, settle) => {
      const removed = await tx.query<{ name: string }>(
        'DELETE FROM admin_group WHERE name = $1 RETURNING name',
        [group],
      );
      if (siteAdmin) await tx.query('INSERT INTO admin_group VALUES ($1)', [group]);
      else requireRemoved(removed, group);
      await settle(await peopleIn(tx, group));
      if (!siteAdmin) await requireAnAdmin(tx, group);
    });
  }
}
