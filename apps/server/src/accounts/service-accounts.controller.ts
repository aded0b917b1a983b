import { DAY } from '@daywheel/core/time/duration';
import { Controller } from '@nestjs/common';
import { Credentials } from '../auth/credentials';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { ServiceAccounts } from './service-accounts';
import { toToken } from './token-view';

const LIST = 'GET /projects/:project/service-accounts';
const ADD = 'POST /projects/:project/service-accounts';
const REMOVE = 'DELETE /projects/:project/service-accounts/:service';
const ISSUE = 'POST /projects/:project/service-accounts/:service/tokens';
const REVOKE = 'DELETE /projects/:project/service-accounts/:service/tokens/:tokenId';

@Controller()
export class ServiceAccountsController {
  constructor(
    private readonly services: ServiceAccounts,
    private readonly credentials: Credentials,
  ) {}

  @Endpoint(LIST)
  list({ project }: Call<typeof LIST>): Answer<typeof LIST> {
    return this.services.list(project);
  }

  @Endpoint(ADD)
  add({ project, body }: Call<typeof ADD>): Answer<typeof ADD> {
    return this.services.add(project, body.name, body.role);
  }

  @Endpoint(REMOVE)
  remove({ project, params }: Call<typeof REMOVE>): Promise<void> {
    return this.services.remove(project, params.service);
  }

  @Endpoint(ISSUE)
  async issue({ project, params, body, actor }: Call<typeof ISSUE>): Answer<typeof ISSUE> {
    const accountId = await this.services.idOf(project, params.service);
    const { credential, secret } = await this.credentials.issue(
      { accountId, kind: 'token', name: body.name, issuedBy: actor.name },
      body.expiresInDays && body.expiresInDays * DAY,
    );
    return { ...toToken(credential), token: secret };
  }

  @Endpoint(REVOKE)
  revoke({ project, params }: Call<typeof REVOKE>): Promise<void> {
    return this.services.revoke(project, params.service, params.tokenId);
  }
}
