import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { randomPassword } from './passwords';
import { Users } from './users';

@Controller()
export class UsersController {
  constructor(private readonly users: Users) {}

  @Endpoint('GET /users')
  list(): Answer<'GET /users'> {
    return this.users.list();
  }

  @Endpoint('POST /users')
  async add({ body }: Call<'POST /users'>): Answer<'POST /users'> {
    const password = body.password ?? randomPassword();
    const user = await this.users.add(body.name, password, body.siteAdmin);
    return { ...user, password: body.password ? null : password };
  }

  @Endpoint('PATCH /users/:user')
  change({ params, body }: Call<'PATCH /users/:user'>): Answer<'PATCH /users/:user'> {
    return this.users.change(params.user, body);
  }

  @Endpoint('PUT /users/:user/password')
  async resetPassword({
    params,
    body,
  }: Call<'PUT /users/:user/password'>): Answer<'PUT /users/:user/password'> {
    const password = body.password ?? randomPassword();
    await this.users.setPassword(await this.users.get(params.user), password, null);
    return { password: body.password ? null : password };
  }
}
