import type { Command } from 'commander';
import { clientCommand, commandGroup, positiveNumber } from '../client/command';
import { connect } from '../client/connect';
import { operationCommand, type OperationFlags, printEffects } from '../client/operate';
import { printJson } from '../client/print';
import { showRunGroup } from '../client/run-group';
import { help } from '../help';

interface GroupFlags extends OperationFlags {
  wait?: boolean;
  kill?: boolean;
  latest?: boolean;
}

const ofGroup = (command: Command): Command =>
  command
    .argument('<id>', help('any of its instances', '其中任一实例的编号'), positiveNumber)
    .option(
      '--wait',
      help(
        'show progress until it ends, and fail unless it succeeds',
        '显示进度直到结束；未成功则以失败退出',
      ),
    );

async function operate(operation: 'cancel' | 'rerun', instanceId: number, flags: GroupFlags): Promise<void> {
  const { comment, kill, latest, dryRun } = flags;
  const outcome = await connect(flags).call(`POST /instances/:instanceId/run-group/${operation}`, {
    params: { instanceId },
    body: { comment, dryRun, ...(operation === 'cancel' ? { kill } : { latest }) },
  });
  if (!dryRun) return showRunGroup(instanceId, flags, outcome);
  return flags.json ? printJson([outcome]) : printEffects(outcome, flags);
}

export function registerRunGroups(program: Command): void {
  const group = commandGroup(
    program,
    'run-group',
    help('follow, cancel or rerun a run with its downstream', '跟踪、取消或重跑带下游的运行'),
  );
  const changing = (operation: 'cancel' | 'rerun', description: ReturnType<typeof help>): Command =>
    ofGroup(operationCommand(group, operation, description)).action((id: number, flags: GroupFlags) =>
      operate(operation, id, flags),
    );

  ofGroup(clientCommand(group, 'show', help('show its instances', '显示其中的实例'))).action(
    (id: number, flags: GroupFlags) => showRunGroup(id, flags),
  );
  changing('cancel', help('drop what has not started', '丢弃尚未开始的实例')).option(
    '--kill',
    help('kill what is running too', '同时终止正在运行的实例'),
  );
  changing('rerun', help('rerun what has failed or was dropped', '重跑失败或已丢弃的实例')).option(
    '--latest',
    help('use the latest code and settings', '使用最新的代码和配置'),
  );
}
