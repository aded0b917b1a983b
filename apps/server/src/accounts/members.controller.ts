import type { Member } from '@daywheel/core/api/accounts';
import { Refusal } from '@daywheel/core/refusal';
import { Engine } from '@daywheel/engine/engine';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../http/endpoint';
import { Users } from './users';

@Controller()
export class MembersController {
  constructor(
    private readonly engine: Engine,
    private readonly users: Users,
  ) {}

  @Endpoint('GET /projects/:project/members')
  list({ project }: Call<'GET /projects/:project/members'>): Promise<Member[]> {
    return this.engine.query(
      `SELECT a.name AS "user", m.role FROM member m JOIN account a ON a.id = m.account_id
       WHERE m.project_id = $1 ORDER BY a.name`,
      [project.id],
    );
  }

  @Endpoint('POST /projects/:project/members')
  async add({ project, body }: Call<'POST /projects/:project/members'>): Promise<Member> {
    const account = await this.users.get(body.user);
    const added = await this.engine.query(
      'INSERT INTO member (account_id, project_id, role) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING role',
      [account.id, project.id, body.role],
    );
    if (added.length === 0)
      throw new Refusal('conflict', `${account.name} is a member already. Change their role instead.`);
    return { user: account.name, role: body.role };
  }

  @Endpoint('PUT /projects/:project/members/:user')
  async grant({ project, params, body }: Call<'PUT /projects/:project/members/:user'>): Promise<Member> {
    const account = await this.users.get(params.user);
    await this.engine.query(
      `INSERT INTO member (account_id, project_id, role) VALUES ($1, $2, $3)
       ON CONFLICT (account_id, project_id) DO UPDATE SET role = excluded.role`,
      [account.id, project.id, body.role],
    );
    this.engine.signals.send('changed');
    return { user: account.name, role: body.role };
  }

  @Endpoint('DELETE /projects/:project/members/:user')
  async remove({ project, params }: Call<'DELETE /projects/:project/members/:user'>): Promise<void> {
    const account = await this.users.get(params.user);
    const removed = await this.engine.query(
      'DELETE FROM member WHERE account_id = $1 AND project_id = $2 RETURNING role',
      [account.id, project.id],
    );
    if (removed.length === 0)
      throw new Refusal('not_found', `${account.name} is not a member of ${project.name}.`);
    this.engine.signals.send('changed');
  }
}
