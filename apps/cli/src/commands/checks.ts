import { verdictOf } from '@daywheel/core/checks/result';
import type { Command } from 'commander';
import { clientCommand, type ClientFlags, positiveNumber, taskParams } from '../client/command';
import { connect } from '../client/connect';
import { print, printList } from '../client/print';
import { help } from '../help';
import { t } from '../language';

const RESULTS_SHOWN = 10;

export function registerChecks(program: Command): void {
  clientCommand(program, 'checks', help("show the history of a task's checks", '显示任务的数据校验历史'))
    .argument('<task>', help('the task', '任务名'))
    .option('--name <check>', help('only this check', '只看这一项校验'))
    .option(
      '--limit <number>',
      help('at most this many results of each', '每项校验最多多少条结果'),
      positiveNumber,
      RESULTS_SHOWN,
    )
    .action(showChecks);
}

async function showChecks(
  named: string,
  flags: ClientFlags & { name?: string; limit: number },
): Promise<void> {
  const { project, task } = taskParams(named, flags);
  const history = await connect(flags).call('GET /projects/:project/tasks/:task/checks', {
    params: { project, task },
    query: { name: flags.name, limit: flags.limit },
  });
  if (history.length === 0 && !flags.json) return print(t('task_has_no_checks', { task }));
  printList(
    history.flatMap(({ name, results }) => results.toReversed().map((result) => ({ name, ...result }))),
    {
      check: ({ name }) => name,
      'plan time': ({ planTime }) => planTime,
      instance: ({ instanceId }) => instanceId,
      attempt: ({ attempt }) => attempt,
      result: (result) => t(`check_result_${verdictOf(result)}`),
      measured: ({ value }) => value,
      expected: ({ expected }) => expected,
    },
    flags,
  );
}
