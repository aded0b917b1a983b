import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { Leavers } from './leavers';
import { PasswordCheck } from './password-check';
import { randomPassword } from './passwords';
import { Users } from './users';

@Controller()
export class UsersController {
  constructor(
    private readonly users: Users,
    private readonly leavers: Leavers,
    private readonly passwordCheck: PasswordCheck,
  ) {}

  @Endpoint('GET /users')
  list(): Answer<'GET /users'> {
    return this.users.list();
  }

  @Endpoint('POST /users')
  async add({ body }: Call<'POST /users'>): Answer<'POST /users'> {
    const { isOff } = this.passwordCheck;
    if (isOff && body.password) throw new Refusal('conflict', msg('passwords_off'));
    const password = isOff ? null : (body.password ?? randomPassword());
    const user = await this.users.add(body.name, password, body.siteAdmin);
    return { ...user, password: body.password ? null : password };
  }

  @Endpoint('PATCH /users/:user')
  change({ params, body }: Call<'PATCH /users/:user'>): Answer<'PATCH /users/:user'> {
    return this.users.change(params.user, body);
  }

  @Endpoint('POST /users/:user/disable')
  disable({ params, body }: Call<'POST /users/:user/disable'>): Answer<'POST /users/:user/disable'> {
    return this.leavers.disable(params.user, body);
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
