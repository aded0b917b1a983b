import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { type Answer, type Call, Endpoint, OutsideApi } from '../http/endpoint';
import { Identities } from '../people/identities';
import { ServerSettings } from '../settings';
import { PasswordCheck } from './password-check';
import { CALLBACK_PATH, SignOn } from './sign-on';
import { Users } from './users';

@Controller()
export class SignOnController {
  constructor(
    private readonly settings: ServerSettings,
    private readonly signOn: SignOn,
    private readonly identities: Identities,
    private readonly users: Users,
    private readonly passwordCheck: PasswordCheck,
  ) {}

  @Endpoint('GET /sign-in')
  methods({ reply }: Call<'GET /sign-in'>): Awaited<Answer<'GET /sign-in'>> {
    const { signOn } = this.settings;
    const failure = this.signOn.takeFailure(reply);
    return { provider: signOn?.name ?? null, passwords: !signOn?.isOnlyWay, failure };
  }

  @Endpoint('POST /sign-in')
  begin({ body, reply }: Call<'POST /sign-in'>): Answer<'POST /sign-in'> {
    return this.signOn.begin(reply, body.returnTo);
  }

  /** The page that follows is open to all, and its own requests bring the `Strict` cookie that this sets. */
  @Get(CALLBACK_PATH)
  @OutsideApi('open')
  async finish(@Res() reply: FastifyReply): Promise<void> {
    const next = await this.signOn.finish(reply);
    await reply.header('cache-control', 'no-store').redirect(next, 303);
  }

  @Endpoint('GET /me/identity')
  async identity({ actor }: Call<'GET /me/identity'>): Answer<'GET /me/identity'> {
    const [me] = await this.users.list(actor.accountId);
    return { identity: me?.identity ?? null };
  }

  @Endpoint('POST /me/identity')
  async beginLink({ actor, body, reply }: Call<'POST /me/identity'>): Answer<'POST /me/identity'> {
    actor.requirePerson();
    if (actor.credentialId === null) throw new Refusal('forbidden', msg('not_signed_in'));
    const account = await this.users.get(actor.name);
    await this.passwordCheck.requireOwn(account, body.password, 'password', reply.request.ip);
    return this.signOn.begin(reply, body.returnTo, actor.credentialId);
  }

  @Endpoint('PUT /users/:user/identity')
  async link({ params, body }: Call<'PUT /users/:user/identity'>): Answer<'PUT /users/:user/identity'> {
    const { id } = await this.users.get(params.user);
    await this.identities.link(id, body.subject);
    return this.users.show(id);
  }

  @Endpoint('DELETE /users/:user/identity')
  async unlink({ params }: Call<'DELETE /users/:user/identity'>): Answer<'DELETE /users/:user/identity'> {
    const { id } = await this.users.get(params.user);
    await this.identities.unlink(id);
    return this.users.show(id);
  }
}
