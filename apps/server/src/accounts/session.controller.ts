import type { Me } from '@daywheel/core/api/accounts';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../http/endpoint';
import { Credentials, SESSION_LENGTH } from '../auth/credentials';
import { PasswordCheck } from './password-check';
import { Users } from './users';

@Controller()
export class SessionController {
  constructor(
    private readonly users: Users,
    private readonly credentials: Credentials,
    private readonly passwordCheck: PasswordCheck,
  ) {}

  @Endpoint('POST /session')
  async signIn({ body, reply }: Call<'POST /session'>): Promise<Me> {
    const account = await this.users.find(body.name);
    const passed = await this.passwordCheck.passes(body.name, account, body.password, reply.request.ip);
    reply.request.claimedUser = account?.name;
    if (!passed || !account)
      throw new Refusal(
        'unauthenticated',
        msg(this.passwordCheck.isOff ? 'passwords_off' : 'wrong_name_or_password'),
      );
    const lifetime = Math.min(SESSION_LENGTH, this.passwordCheck.timeLeft(account));
    await this.credentials.startSession(account.id, reply, { lifetime });
    return { name: account.name, siteAdmin: account.siteAdmin };
  }

  /** The console asks this first. A browser would log a 401 as an error. */
  @Endpoint('GET /session')
  async session({ reply }: Call<'GET /session'>): Promise<{ user: Me | null }> {
    try {
      const { name, siteAdmin } = await this.credentials.identify(reply.request);
      return { user: { name, siteAdmin } };
    } catch (error) {
      if (error instanceof Refusal) return { user: null };
      throw error;
    }
  }

  @Endpoint('DELETE /session')
  signOut({ actor, reply }: Call<'DELETE /session'>): Promise<void> {
    return this.credentials.endSession(actor, reply);
  }

  @Endpoint('GET /me')
  me({ actor }: Call<'GET /me'>): Me {
    return { name: actor.name, siteAdmin: actor.siteAdmin };
  }

  @Endpoint('PUT /me/password')
  async changePassword({ actor, body, reply }: Call<'PUT /me/password'>): Promise<void> {
    actor.requirePerson();
    const account = await this.users.get(actor.name);
    await this.passwordCheck.requireOwn(account, body.current, 'current', reply.request.ip);
    await this.users.setPassword(account, body.password, actor.credentialId);
  }
}
