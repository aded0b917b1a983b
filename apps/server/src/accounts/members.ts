import type { Member } from '@daywheel/core/api/accounts';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Project } from '@daywheel/engine/database/entities/project';
import { Membership } from '@daywheel/engine/database/entities/membership';
import { insertIfNew } from '@daywheel/engine/database/insert-if-new';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Injectable } from '@nestjs/common';
import type { Repository } from 'typeorm';
import { Users } from './users';

/** Who has which role in a project. */
@Injectable()
export class Members {
  constructor(
    private readonly engine: Engine,
    private readonly users: Users,
  ) {}

  private get memberships(): Repository<Membership> {
    return this.engine.orm.getRepository(Membership);
  }

  async list(project: Project): Promise<Member[]> {
    const found = await this.memberships.find({
      where: { projectId: project.id },
      relations: { account: true },
      order: { account: { name: 'ASC' } },
    });
    return found.map(({ account, role }) => ({ user: account!.name, role }));
  }

  async add(project: Project, { user, role }: Member): Promise<Member> {
    const account = await this.users.get(user);
    if (!(await insertIfNew(this.memberships, { accountId: account.id, projectId: project.id, role })))
      throw new Refusal('conflict', msg('already_member', { user: account.name }));
    return { user: account.name, role };
  }

  async grant(project: Project, { user, role }: Member): Promise<Member> {
    const account = await this.users.get(user);
    await this.memberships.upsert({ accountId: account.id, projectId: project.id, role }, [
      'accountId',
      'projectId',
    ]);
    this.engine.signals.send('changed');
    return { user: account.name, role };
  }

  async remove(project: Project, user: string): Promise<void> {
    const account = await this.users.get(user);
    const { affected } = await this.memberships.delete({ accountId: account.id, projectId: project.id });
    if (!affected)
      throw new Refusal('not_found', msg('not_member', { user: account.name, project: project.name }));
    this.engine.signals.send('changed');
  }
}
