import { setTimeout as delay } from 'node:timers/promises';
import type { WorkerView } from '@daywheel/core/api/pools';
import { SECOND } from '@daywheel/core/time/duration';
import type { Command } from 'commander';
import {
  changingCommand,
  clientCommand,
  type ClientFlags,
  commandGroup,
  positiveNumber,
} from '../client/command';
import { type Api, connect } from '../client/connect';
import { printList } from '../client/print';
import { acrossRestarts } from '../client/restarts';
import { help } from '../help';
import { t } from '../language';

export function registerWorkers(program: Command): void {
  const group = commandGroup(
    program,
    'workers',
    help('list the workers, and drain or resume one', '列出执行节点，或排空、恢复执行节点'),
  );
  const idHelp = help('the worker, as listed', '执行节点的编号');
  clientCommand(group, 'list', help('list the workers, with their load', '列出执行节点及其负载'), {
    isDefault: true,
  }).action(async (flags: ClientFlags) => printWorkers(await connect(flags).call('GET /workers'), flags));
  changingCommand(
    group,
    'drain',
    help(
      'give a worker no more work, and let its attempts end',
      '不再给执行节点分配工作，并等其执行自然结束',
    ),
  )
    .argument('<id>', idHelp, positiveNumber)
    .option('--wait', help('return when it runs nothing', '等到其上没有执行后再返回'))
    .action(drain);
  changingCommand(group, 'resume', help('put a drained worker back to work', '让已排空的执行节点恢复工作'))
    .argument('<id>', idHelp, positiveNumber)
    .action(async (workerId: number, flags: ClientFlags) => {
      await connect(flags).call('POST /workers/:workerId/resume', { params: { workerId } });
      printWorkers(await listed(connect(flags), workerId), flags);
    });
}

/** Empty once the worker has gone. */
async function listed(api: Api, workerId: number): Promise<WorkerView[]> {
  return (await api.call('GET /workers')).filter(({ id }) => id === workerId);
}

async function drain(id: number, flags: ClientFlags & { wait?: boolean }): Promise<void> {
  await connect(flags).call('POST /workers/:workerId/drain', { params: { workerId: id } });
  for (let said = 0; ; await delay(SECOND)) {
    const workers = await acrossRestarts(flags, (api) => listed(api, id));
    const running = workers[0]?.running ?? 0;
    if (!flags.wait || running === 0) return printWorkers(workers, flags);
    if (running !== said) console.error(t('worker_waits_for', { id, running }));
    said = running;
  }
}

function printWorkers(workers: WorkerView[], flags: ClientFlags): void {
  printList(
    workers,
    {
      id: ({ id }) => id,
      host: ({ host }) => host,
      pid: ({ pid }) => pid,
      pool: ({ pool }) => pool,
      state: ({ state }) => state,
      running: ({ running, concurrency }) => `${running}/${concurrency}`,
      'cannot isolate': ({ isolationGap }) => isolationGap,
      containers: ({ containerGap }) => (containerGap ? 'no' : 'yes'),
      since: ({ startedAt }) => startedAt,
      ...(workers.some(({ givenUpAt }) => givenUpAt) && { 'given up at': ({ givenUpAt }) => givenUpAt }),
      ...(workers.some(({ instances }) => instances.length > 0) && {
        'still runs': ({ instances }) => instances.map(({ id, task }) => `${task} #${id}`).join(', ') || null,
      }),
    },
    flags,
  );
}
