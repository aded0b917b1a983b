import type { Member } from '@daywheel/core/api/accounts';
import { Refusal } from '@daywheel/core/refusal';
import type { Project } from '@daywheel/engine/database/entities/project';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Injectable } from '@nestjs/common';
import { Users } from './users';

/** Who has which role in a project. */
@Injectable()
export class Members {
  constructor(
    private readonly engine: Engine,
    private readonly users: Users,
  ) {}

  list(project: Project): Promise<Member[]> {
    return this.engine.query(
      `SELECT a.name AS "user", m.role FROM member m JOIN account a ON a.id = m.account_id
       WHERE m.project_id = $1 ORDER BY a.name`,
      [project.id],
    );
  }

  async add(project: Project, { user, role }: Member): Promise<Member> {
    const account = await this.users.get(user);
    const added = await this.engine.query(
      'INSERT INTO member (account_id, project_id, role) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING role',
      [account.id, project.id, role],
    );
    if (added.length === 0)
      throw new Refusal('conflict', `${account.name} is a member already. Change their role instead.`);
    return { user: account.name, role };
  }

  async grant(project: Project, { user, role }: Member): Promise<Member> {
    const account = await this.users.get(user);
    await this.engine.query(
      `INSERT INTO member (account_id, project_id, role) VALUES ($1, $2, $3)
       ON CONFLICT (account_id, project_id) DO UPDATE SET role = excluded.role`,
      [account.id, project.id, role],
    );
    this.engine.signals.send('changed');
    return { user: account.name, role };
  }

  async remove(project: Project, user: string): Promise<void> {
    const account = await this.users.get(user);
    const removed = await this.engine.query(
      'DELETE FROM member WHERE account_id = $1 AND project_id = $2 RETURNING role',
      [account.id, project.id],
    );
    if (removed.length === 0)
      throw new Refusal('not_found', `${account.name} is not a member of ${project.name}.`);
    this.engine.signals.send('changed');
  }
}
