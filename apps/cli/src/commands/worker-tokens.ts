import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { revocationOf } from '@daywheel/core/api/revocation';
import type { Command } from 'commander';
import {
  changingCommand,
  clientCommand,
  type ClientFlags,
  commandGroup,
  positiveNumber,
} from '../client/command';
import { confirm } from '../client/confirm';
import { connect } from '../client/connect';
import { printJson, printList } from '../client/print';
import { printError } from '../client/printable';
import { help } from '../help';
import { say, t } from '../language';

export function registerWorkerTokens(program: Command): void {
  const group = commandGroup(
    program,
    'worker-token',
    help('manage the tokens that workers connect with', '管理执行节点用于连接的令牌'),
  );
  clientCommand(
    group,
    'list',
    help('list the tokens, with their workers', '列出令牌及使用它们的执行节点'),
  ).action(list);
  changingCommand(
    group,
    'create',
    help("create a token for a pool's workers, and print it once", '为资源组的执行节点创建令牌，只显示一次'),
  )
    .requiredOption('--pool <name>', help('the pool whose tasks its workers run', '其执行节点所属的资源组'))
    .option(
      '--name <name>',
      help("to know it by (default: the pool's)", '便于辨认的名称（默认为资源组名称）'),
    )
    .action(create);
  changingCommand(
    group,
    'revoke',
    help('revoke a token, which stops its workers', '吊销令牌，其执行节点随即停止'),
  )
    .argument('<id>', help('the token, as listed', '令牌的编号'), positiveNumber)
    .action(revoke);
}

async function list(flags: ClientFlags): Promise<void> {
  printList(
    await connect(flags).call('GET /worker-tokens'),
    {
      id: ({ id }) => id,
      name: ({ name }) => name,
      pool: ({ pool }) => pool,
      created: ({ createdAt }) => createdAt,
      by: ({ createdBy }) => createdBy,
      workers: ({ workers }) => workers.map(({ id, host }) => `${host} #${id}`).join(', ') || null,
    },
    flags,
  );
}

async function create(flags: ClientFlags & { pool: string; name?: string }): Promise<void> {
  const created = await connect(flags).call('POST /worker-tokens', {
    body: { pool: flags.pool, name: flags.name },
  });
  if (flags.json) printJson([created]);
  else console.log(created.token);
}

async function revoke(id: number, flags: ClientFlags): Promise<void> {
  const api = connect(flags);
  const token = (await api.call('GET /worker-tokens')).find((one) => one.id === id);
  if (!token) throw new Refusal('not_found', msg('no_such_worker_token', { id }));
  if (token.workers.length > 0) {
    printError(say(revocationOf(token)));
    await confirm(t('ask_revoke_worker_token'), flags);
  }
  await api.call('DELETE /worker-tokens/:tokenId', { params: { tokenId: id } });
  if (flags.json) printJson([{ id }]);
  else console.log(t('token_revoked', { id }));
}
