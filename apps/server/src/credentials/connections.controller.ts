import type { ConnectionTest, ConnectionView } from '@daywheel/core/api/credentials';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import {
  channelsByConnection,
  openConnection,
  passwordFor,
} from '@daywheel/engine/runtime/credentials/connections';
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

const LIST = 'GET /projects/:project/connections';
const SET = 'PUT /projects/:project/connections/:connection';
const REMOVE = 'DELETE /projects/:project/connections/:connection';
const TEST = 'POST /projects/:project/connections/:connection/test';

const connectionsOf = ({ id }: { id: number }): CredentialScope => ({ projectId: id, kind: 'connection' });

@Controller()
export class ConnectionsController {
  private readonly key: Buffer;

  constructor(
    private readonly engine: Engine,
    settings: ServerSettings,
  ) {
    this.key = settings.secretKey;
  }

  @Endpoint(LIST)
  async list({ project }: Call<typeof LIST>): Promise<ConnectionView[]> {
    const channels = await channelsByConnection(this.engine, project.id);
    return (await listCredentials(this.engine, connectionsOf(project))).map((connection) => ({
      ...toCredentialView(connection, project.timezone),
      settings: connection.settings!,
      hasPassword: connection.hasValue,
      channels: channels.get(connection.name) ?? [],
    }));
  }

  @Endpoint(SET)
  async set({ project, params, body, actor }: Call<typeof SET>): Promise<void> {
    const name = credentialName(params.connection);
    const channels = (await channelsByConnection(this.engine, project.id)).get(name);
    if (channels && body.settings.type !== 'smtp') {
      throw new Refusal('conflict', msg('connection_sends_mail', { name, channels }));
    }
    const value = await passwordFor(this.engine, this.key, project.id, name, body);
    const connection = { name, settings: body.settings, value };
    await saveCredential(this.engine, this.key, connectionsOf(project), connection, actor.name);
  }

  @Endpoint(REMOVE)
  remove({ project, params }: Call<typeof REMOVE>): Promise<void> {
    return removeCredential(this.engine, connectionsOf(project), credentialName(params.connection));
  }

  @Endpoint(TEST)
  async test({
    project,
    params,
    body: { unsaved },
  }: Call<typeof TEST>): Promise<Untranslated<ConnectionTest>> {
    const name = credentialName(params.connection);
    const connection = unsaved
      ? { ...unsaved.settings, password: await passwordFor(this.engine, this.key, project.id, name, unsaved) }
      : await openConnection(this.engine, this.key, project.id, name);
    const { testConnection } = await import('@daywheel/engine/features/connections/test-connection');
    return testConnection(connection);
  }
}
