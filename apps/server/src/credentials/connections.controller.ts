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
  requireCredential,
  saveCredential,
} from '@daywheel/engine/runtime/credentials/store';
import { awaitFreshTables } from '@daywheel/engine/features/publishing/tables/stale';
import { Engine } from '@daywheel/engine/runtime/engine';
import {
  readConnectionLoads,
  setConnectionLimit,
} from '@daywheel/engine/scheduling/dispatch/connection-limits';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../http/endpoint';
import { ServerSettings } from '../settings';
import { credentialName, toCredentialView } from './credential-view';

const LIST = 'GET /projects/:project/connections';
const SET = 'PUT /projects/:project/connections/:connection';
const LIMIT = 'PUT /projects/:project/connections/:connection/limit';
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
    const loads = new Map(
      (await readConnectionLoads(this.engine, [project.id])).map((load) => [load.name, load]),
    );
    return (await listCredentials(this.engine, connectionsOf(project))).map((connection) => ({
      ...toCredentialView(connection, project.timezone),
      settings: connection.settings!,
      hasPassword: connection.hasValue,
      limit: loads.get(connection.name)?.limit ?? null,
      running: loads.get(connection.name)?.running ?? null,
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
    await awaitFreshTables(this.engine, project.id);
  }

  @Endpoint(LIMIT)
  async limit({ project, params, body }: Call<typeof LIMIT>): Promise<void> {
    const name = credentialName(params.connection);
    if (body.limit !== null) await requireCredential(this.engine, connectionsOf(project), name);
    await setConnectionLimit(this.engine, project.id, name, body.limit);
  }

  @Endpoint(REMOVE)
  async remove({ project, params }: Call<typeof REMOVE>): Promise<void> {
    const name = credentialName(params.connection);
    await removeCredential(this.engine, connectionsOf(project), name);
    await setConnectionLimit(this.engine, project.id, name, null);
    await awaitFreshTables(this.engine, project.id);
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
