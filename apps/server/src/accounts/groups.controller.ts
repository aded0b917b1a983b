import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { Groups } from './groups';

@Controller()
export class GroupsController {
  constructor(private readonly groups: Groups) {}

  @Endpoint('GET /projects/:project/groups')
  list({ project }: Call<'GET /projects/:project/groups'>): Answer<'GET /projects/:project/groups'> {
    return this.groups.list(project.id);
  }

  @Endpoint('PUT /projects/:project/groups')
  setRole({ project, body }: Call<'PUT /projects/:project/groups'>): Promise<void> {
    return this.groups.setRole(project.id, body.group, body.role);
  }

  @Endpoint('GET /admin-groups')
  listAdmins(): Answer<'GET /admin-groups'> {
    return this.groups.listAdmins();
  }

  @Endpoint('PUT /admin-groups')
  setAdmin({ body }: Call<'PUT /admin-groups'>): Promise<void> {
    return this.groups.setAdmin(body.group, body.siteAdmin);
  }
}
