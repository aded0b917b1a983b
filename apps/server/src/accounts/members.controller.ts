import type { Member } from '@daywheel/core/api/accounts';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../http/endpoint';
import { Members } from './members';

@Controller()
export class MembersController {
  constructor(private readonly members: Members) {}

  @Endpoint('GET /projects/:project/members')
  list({ project }: Call<'GET /projects/:project/members'>): Promise<Member[]> {
    return this.members.list(project);
  }

  @Endpoint('POST /projects/:project/members')
  add({ project, body }: Call<'POST /projects/:project/members'>): Promise<Member> {
    return this.members.add(project, body);
  }

  @Endpoint('PUT /projects/:project/members/:user')
  grant({ project, params, body }: Call<'PUT /projects/:project/members/:user'>): Promise<Member> {
    return this.members.grant(project, { user: params.user, role: body.role });
  }

  @Endpoint('DELETE /projects/:project/members/:user')
  remove({ project, params }: Call<'DELETE /projects/:project/members/:user'>): Promise<void> {
    return this.members.remove(project, params.user);
  }
}
