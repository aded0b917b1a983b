import type { ChannelInput, ChannelSettings } from '@daywheel/core/api/alerts';
import { CHANNEL_LANGUAGES, type ChannelLanguage } from '@daywheel/core/messages/language';
import type { Command } from 'commander';
import { changingCommand, clientCommand, type ClientFlags, commandGroup, oneOf } from '../client/command';
import { confirm } from '../client/confirm';
import { connect } from '../client/connect';
import { print, printJson, printList } from '../client/print';
import { readSecret } from '../client/read-secret';
import { t } from '../language';

const TYPES: ChannelSettings['type'][] = ['email', 'webhook', 'slack', 'dingtalk', 'feishu', 'wecom'];

interface SetFlags extends ClientFlags {
  type: ChannelSettings['type'];
  connection?: string;
  to?: string;
  language?: ChannelLanguage;
  urlStdin?: boolean;
  secretStdin?: boolean;
  default: boolean;
}

export function registerChannels(program: Command): void {
  const group = commandGroup(program, 'channel', "manage a project's alert channels");
  clientCommand(group, 'list', 'list channels').action(listChannels);
  changingCommand(group, 'set <name>', 'add a channel, or replace its settings')
    .requiredOption('--type <type>', TYPES.join(', '), oneOf(TYPES))
    .option('--connection <name>', 'email: an smtp connection')
    .option('--to <addresses>', 'email: the recipients, with commas between')
    .option('--url-stdin', "read the webhook's URL from standard input (default: keep the stored one)")
    .option('--secret-stdin', 'read the signing secret from standard input, after any URL')
    .option('--no-default', 'send it only the alerts of tasks that name it in notify')
    .option(
      '--language <tag>',
      'of its messages: en or zh-CN (default: the stored one, or en)',
      oneOf(CHANNEL_LANGUAGES),
    )
    .action(setChannel);
  clientCommand(group, 'test <name>', 'send a test message, from the server').action(testChannel);
  changingCommand(group, 'remove <name>', 'remove a channel').action(removeChannel);
}

async function listChannels(flags: ClientFlags): Promise<void> {
  printList(
    await connect(flags).call('GET /projects/:project/channels', { params: { project: flags.project } }),
    {
      channel: ({ name }) => name,
      type: ({ settings }) => settings.type,
      to: ({ settings, host }) => (settings.type === 'email' ? settings.to.join(', ') : host),
      default: ({ isDefault }) => (isDefault ? 'yes' : 'no'),
      language: ({ language }) => language,
      pending: ({ pending }) => pending,
      error: ({ error }) => error,
    },
    flags,
  );
}

/** A webhook's URL is its password, so it has no flag: other users can read a command line. */
async function readHidden({
  urlStdin,
  secretStdin,
}: SetFlags): Promise<Pick<ChannelInput, 'url' | 'secret'>> {
  const piped =
    (urlStdin || secretStdin) && !process.stdin.isTTY ? (await readSecret('')).split(/\r?\n/) : null;
  const next = async (prompt: string): Promise<string> =>
    piped ? (piped.shift() ?? '') : readSecret(prompt);
  return {
    url: urlStdin ? await next('URL') : undefined,
    secret: secretStdin ? await next(t('signing_secret_prompt')) : undefined,
  };
}

async function setChannel(channel: string, flags: SetFlags): Promise<void> {
  const { project, type, connection, to } = flags;
  // The server checks which of these settings the channel's type accepts.
  const settings = { type, connection, to: to?.split(/[\s,;]+/).filter(Boolean) } as ChannelSettings;
  await connect(flags).call('PUT /projects/:project/channels/:channel', {
    params: { project, channel },
    body: { settings, language: flags.language, isDefault: flags.default, ...(await readHidden(flags)) },
  });
  if (flags.json) printJson([{ name: channel }]);
  else print(t('channel_set', { name: channel }));
}

async function testChannel(channel: string, flags: ClientFlags): Promise<void> {
  const result = await connect(flags).call('POST /projects/:project/channels/:channel/test', {
    params: { project: flags.project, channel },
    body: {},
  });
  if (flags.json) printJson([result]);
  else print(result.message);
  if (!result.ok) process.exitCode = 1;
}

async function removeChannel(channel: string, flags: ClientFlags): Promise<void> {
  await confirm(t('ask_remove_channel', { name: channel }), flags);
  await connect(flags).call('DELETE /projects/:project/channels/:channel', {
    params: { project: flags.project, channel },
  });
  if (flags.json) printJson([{ name: channel }]);
  else print(t('removed', { name: channel }));
}
