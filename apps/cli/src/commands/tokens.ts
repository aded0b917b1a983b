import type { Command } from 'commander';
import {
  changingCommand,
  clientCommand,
  type ClientFlags,
  commandGroup,
  positiveNumber,
} from '../client/command';
import { connect } from '../client/connect';
import { printJson, printList } from '../client/print';
import { help } from '../help';
import { t } from '../language';

export const EXPIRES_IN = [
  '--expires-in <days>',
  help('the days until it stops working (default: never)', '多少天后失效（默认：永不失效）'),
  positiveNumber,
] as const;

export function registerTokens(program: Command): void {
  const group = commandGroup(program, 'token', help('manage your API tokens', '管理你的 API 令牌'));
  clientCommand(group, 'list', help('list your tokens', '列出你的令牌'))
    .option('--user <name>', help("this user's; for site administrators", '列出这个用户的；仅限站点管理员'))
    .action(listTokens);
  changingCommand(
    group,
    'create <name>',
    help('create a token with your rights, and print it once', '创建具有你的权限的令牌，只显示一次'),
  )
    .option(...EXPIRES_IN)
    .option(
      '--user <name>',
      help(
        'for this user in place of you; for site administrators',
        '为这个用户而不是你自己创建；仅限站点管理员',
      ),
    )
    .action(createToken);
  changingCommand(group, 'revoke', help('revoke a token', '吊销令牌'))
    .argument('<id>', help('as listed', '列表中显示的编号'), positiveNumber)
    .action(async (tokenId: number, flags: ClientFlags) => {
      await connect(flags).call('DELETE /tokens/:tokenId', { params: { tokenId } });
      if (flags.json) printJson([{ id: tokenId }]);
      else console.log(t('token_revoked', { id: tokenId }));
    });
}

async function listTokens(flags: ClientFlags & { user?: string }): Promise<void> {
  printList(
    await connect(flags).call('GET /tokens', { query: { user: flags.user } }),
    {
      id: (token) => token.id,
      name: (token) => token.name,
      created: (token) => token.createdAt,
      expires: (token) => token.expiresAt ?? 'never',
      'last used': (token) => token.lastUsedAt,
    },
    flags,
  );
}

async function createToken(
  name: string,
  flags: ClientFlags & { expiresIn?: number; user?: string },
): Promise<void> {
  const body = { name, expiresInDays: flags.expiresIn, user: flags.user };
  const created = await connect(flags).call('POST /tokens', { body });
  if (flags.json) printJson([created]);
  else console.log(created.token);
}
