import { languageOf } from '@daywheel/core/messages/language';
import { msg } from '@daywheel/core/messages/message';
import { testMessage } from '@daywheel/engine/features/alerts/compose';
import {
  type ChannelKey,
  completeChannel,
  listChannels,
  openChannel,
  removeChannel,
  saveChannel,
} from '@daywheel/engine/features/channels/store';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { credentialName } from '../credentials/credential-view';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { ServerSettings } from '../settings';

const LIST = 'GET /projects/:project/channels';
const SET = 'PUT /projects/:project/channels/:channel';
const REMOVE = 'DELETE /projects/:project/channels/:channel';
const TEST = 'POST /projects/:project/channels/:channel/test';

const channelOf = ({ project, params }: Pick<Call<typeof REMOVE>, 'project' | 'params'>): ChannelKey => ({
  projectId: project.id,
  name: credentialName(params.channel),
});

@Controller()
export class ChannelsController {
  constructor(
    private readonly engine: Engine,
    private readonly settings: ServerSettings,
  ) {}

  @Endpoint(LIST)
  list({ project }: Call<typeof LIST>): Answer<typeof LIST> {
    return listChannels(this.engine, project);
  }

  @Endpoint(SET)
  async set(call: Call<typeof SET>): Promise<void> {
    const { secretKey } = this.settings;
    const channel = await completeChannel(this.engine, secretKey, channelOf(call), call.body);
    await saveChannel(this.engine, secretKey, channel, call.body.isDefault, call.actor.name);
  }

  @Endpoint(REMOVE)
  remove(call: Call<typeof REMOVE>): Promise<void> {
    return removeChannel(this.engine, channelOf(call));
  }

  @Endpoint(TEST)
  async test(call: Call<typeof TEST>): Answer<typeof TEST> {
    const { secretKey, publicUrl } = this.settings;
    const { project, body, actor } = call;
    const { request } = call.reply;
    const channel = body.unsaved
      ? await completeChannel(this.engine, secretKey, channelOf(call), body.unsaved)
      : await openChannel(this.engine, secretKey, channelOf(call));
    const site = {
      project: project.name,
      environment: project.environment,
      language: languageOf(channel.language),
      publicUrl: publicUrl ?? `${request.protocol}://${request.host}`,
    };
    const { send } = await import('@daywheel/engine/features/channels/send');
    const { error } = await send(
      this.engine,
      secretKey,
      channel,
      testMessage(site, channel.name, actor.name),
    );
    return { ok: error === null, message: error ?? msg('test_message_sent') };
  }
}
