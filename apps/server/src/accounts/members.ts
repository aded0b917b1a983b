import type { Role } from '@daywheel/core/actor';
import type { Grant, Member } from '@daywheel/core/api/accounts';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '@daywheel/engine/database/connection';
import type { Project } from '@daywheel/engine/database/entities/project';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Injectable } from '@nestjs/common';
import { changeRoles } from '../people/roles';
import { findAccount, type FoundAccount } from './users';

function membersOf(db: Queryable, project: Project, onlyId?: number): Promise<Member[]> {
  return db.query<Member>(
    `SELECT a.name AS "user", m.role, m.role_by_hand AS "byHand", a.disabled, /* not null */ (
       SELECT coalesce(json_agg(json_build_object('group', g.name, 'role', g.role) ORDER BY g.name), '[]')
       FROM identity i JOIN group_role g ON g.name = ANY(i.groups) WHERE i.account_id = a.id AND g.project_id = $1
     ) AS "byGroup"
     FROM member m JOIN account a ON a.id = m.account_id
     WHERE m.project_id = $1 AND a.id = coalesce($2, a.id) ORDER BY a.name`,
    [project.id, onlyId],
  );
}

/** Another project's admins hold a service account's tokens, so here it may only look. */
function requireWithinLimit(account: FoundAccount, project: Project, role: Role): void {
  if (account.serviceName === null) return;
  if (account.disabled) throw new Refusal('not_found', msg('no_such_user', { name: account.name }));
  if (account.serviceOf === project.id ? role === 'admin' : role !== 'viewer')
    throw new Refusal('invalid', msg('service_role_limit'));
}

/** Who has which role in a project. What is changed here is the role given by hand. */
@Injectable()
export class Members {
  constructor(private readonly engine: Engine) {}

  list(project: Project): Promise<Member[]> {
    return membersOf(this.engine, project);
  }

  async add(project: Project, { user, role }: Grant): Promise<Member> {
    const added = await this.set(project, user, role, ({ name }, before) => {
      if (before?.byHand) throw new Refusal('conflict', msg('already_member', { user: name }));
    });
    return added!;
  }

  async grant(project: Project, { user, role }: Grant): Promise<Member> {
    return (await this.set(project, user, role))!;
  }

  async remove(project: Project, user: string): Promise<void> {
    await this.set(project, user, null, ({ name, serviceOf }, before) => {
      if (!before) throw new Refusal('not_found', msg('not_member', { user: name, project: project.name }));
      if (serviceOf === project.id)
        throw new Refusal('conflict', msg('service_stays_member', { user: name }));
      const groups = before.byGroup.map(({ group }) => group);
      if (!before.byHand) throw new Refusal('conflict', msg('role_comes_from_group', { user: name, groups }));
    });
  }

  private set(
    project: Project,
    user: string,
    role: Role | null,
    check?: (account: FoundAccount, before: Member | undefined) => void,
  ): Promise<Member | undefined> {
    return changeRoles(this.engine, async (tx, settle) => {
      const account = await findAccount(tx, user);
      if (!account) throw new Refusal('not_found', msg('no_such_user', { name: user }));
      if (role) requireWithinLimit(account, project, role);
      check?.(account, (await membersOf(tx, project, account.id))[0]);
      await tx.query(
        `INSERT INTO member (account_id, project_id, role, role_by_hand) VALUES ($1, $2, 'viewer', $3)
         ON CONFLICT (account_id, project_id) DO UPDATE SET role_by_hand = $3`,
        [account.id, project.id, role],
      );
      await settle([account.id]);
      return (await membersOf(tx, project, account.id))[0];
    });
  }
}
