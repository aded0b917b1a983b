import type { Token } from '@daywheel/core/api/accounts';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { DAY } from '@daywheel/core/time/duration';
import { Credential } from '@daywheel/engine/database/entities/credential';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import type { Caller } from '../auth/caller';
import { Credentials } from '../auth/credentials';
import { toToken } from './token-view';
import { Users } from './users';

@Controller()
export class TokensController {
  constructor(
    private readonly engine: Engine,
    private readonly users: Users,
    private readonly credentials: Credentials,
  ) {}

  @Endpoint('GET /tokens')
  async list({ actor, query }: Call<'GET /tokens'>): Promise<Token[]> {
    const where = { accountId: await this.ownerOf(actor, query.user), kind: 'token' } as const;
    return (await this.engine.orm.manager.find(Credential, { where, order: { id: 'ASC' } })).map(toToken);
  }

  @Endpoint('POST /tokens')
  async create({ actor, body }: Call<'POST /tokens'>): Answer<'POST /tokens'> {
    actor.requirePerson();
    const accountId = await this.ownerOf(actor, body.user);
    // Whoever made a token may still hold it, and so also any token that is made with it.
    const issuedBy = accountId === actor.accountId ? actor.tokenIssuer : actor.name;
    const { credential, secret } = await this.credentials.issue(
      { accountId, kind: 'token', name: body.name, issuedBy },
      body.expiresInDays && body.expiresInDays * DAY,
    );
    return { ...toToken(credential), token: secret };
  }

  @Endpoint('DELETE /tokens/:tokenId')
  async revoke({ actor, params }: Call<'DELETE /tokens/:tokenId'>): Promise<void> {
    const owner = actor.siteAdmin ? {} : { accountId: actor.accountId };
    const { affected } = await this.engine.orm.manager.delete(Credential, {
      id: params.tokenId,
      kind: 'token',
      ...owner,
    });
    if (!affected) throw new Refusal('not_found', msg('no_such_token', { id: params.tokenId }));
  }

  private async ownerOf(actor: Caller, user = actor.name): Promise<number> {
    if (user === actor.name) return actor.accountId;
    actor.requireSiteAdmin();
    return (await this.users.get(user)).id;
  }
}
