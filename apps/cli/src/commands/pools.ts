import { type Command, InvalidArgumentError } from 'commander';
import { changingCommand, clientCommand, type ClientFlags } from '../client/command';
import { connect } from '../client/connect';
import { printList } from '../client/print';
import { help } from '../help';
import { t } from '../language';

export function registerPools(program: Command): void {
  clientCommand(program, 'workers', help('list the workers, with their load', '列出执行节点及其负载')).action(
    listWorkers,
  );
  changingCommand(
    program,
    'pool [name]',
    help("list the pools, or set one's limit", '列出资源组，或设置某个资源组的上限'),
  )
    .alias('pools')
    .option(
      '--limit <slots>',
      help('attempts at once: a number, or none', '同时执行的数量：一个数字，或 none'),
      parseLimit,
    )
    .action(pools);
}

function parseLimit(text: string): number | 'none' {
  if (text === 'none') return text;
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError(t('expected_limit'));
}

async function listWorkers(flags: ClientFlags): Promise<void> {
  printList(
    await connect(flags).call('GET /workers'),
    {
      id: ({ id }) => id,
      host: ({ host }) => host,
      pid: ({ pid }) => pid,
      pool: ({ pool }) => pool,
      state: ({ state }) => state,
      running: ({ running, concurrency }) => `${running}/${concurrency}`,
      'cannot isolate': ({ isolationGap }) => isolationGap,
      since: ({ startedAt }) => startedAt,
    },
    flags,
  );
}

async function pools(
  pool: string | undefined,
  flags: ClientFlags & { limit?: number | 'none' },
  command: Command,
): Promise<void> {
  const api = connect(flags);
  if (flags.limit !== undefined) {
    if (pool === undefined) command.error(t('pool_not_named'));
    const limit = flags.limit === 'none' ? null : flags.limit;
    await api.call('PUT /pools/:pool', { params: { pool }, body: { limit } });
  }
  printList(
    (await api.call('GET /pools')).filter(({ name }) => name === (pool ?? name)),
    {
      pool: ({ name }) => name,
      limit: ({ limit }) => limit,
      workers: ({ workers }) => workers,
      slots: ({ capacity }) => capacity,
      running: ({ running }) => running,
      queued: ({ queued }) => queued,
    },
    flags,
  );
}
