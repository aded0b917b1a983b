import type { SecretView } from '@daywheel/core/api/credentials';
import {
  type CredentialScope,
  listCredentials,
  removeCredential,
  saveCredential,
} from '@daywheel/engine/runtime/credentials/store';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../http/endpoint';
import { ServerSettings } from '../settings';
import { credentialName, toCredentialView } from './credential-view';

const LIST = 'GET /projects/:project/secrets';
const SET = 'PUT /projects/:project/secrets/:secret';
const REMOVE = 'DELETE /projects/:project/secrets/:secret';

const secretsOf = ({ id }: { id: number }): CredentialScope => ({ projectId: id, kind: 'secret' });

@Controller()
export class SecretsController {
  constructor(
    private readonly engine: Engine,
    private readonly settings: ServerSettings,
  ) {}

  @Endpoint(LIST)
  async list({ project }: Call<typeof LIST>): Promise<SecretView[]> {
    const secrets = await listCredentials(this.engine, secretsOf(project));
    return secrets.map((secret) => toCredentialView(secret, project.timezone));
  }

  @Endpoint(SET)
  set({ project, params, body, actor }: Call<typeof SET>): Promise<void> {
    const secret = { name: credentialName(params.secret), settings: null, value: body.value };
    return saveCredential(this.engine, this.settings.secretKey, secretsOf(project), secret, actor.name);
  }

  @Endpoint(REMOVE)
  remove({ project, params }: Call<typeof REMOVE>): Promise<void> {
    return removeCredential(this.engine, secretsOf(project), credentialName(params.secret));
  }
}
