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
import { t } from '../language';

export function registerTokens(program: Command): void {
  const group = commandGroup(program, 'token', 'manage your API tokens');
  clientCommand(group, 'list', 'list your tokens')
    .option('--user <name>', "this user's; for site administrators")
    .action(listTokens);
  changingCommand(group, 'create <name>', 'create a token with your rights, and print it once')
    .option('--expires-in <days>', 'the days until it stops working (default: never)', positiveNumber)
    .option('--user <name>', 'for this user in place of you; for site administrators')
    .action(createToken);
  changingCommand(group, 'revoke', 'revoke a token')
    .argument('<id>', 'as listed', positiveNumber)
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
