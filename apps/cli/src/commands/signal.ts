import type { Command } from 'commander';
import { changingCommand, type ClientFlags, namedValues, taskParams } from '../client/command';
import { connect } from '../client/connect';
import { labelOf, printSample, withRevive } from '../client/operate';
import { print, printJson } from '../client/print';
import { help } from '../help';
import { t } from '../language';

interface SignalFlags extends ClientFlags {
  time: string;
  value?: Record<string, string>;
  fail?: boolean;
  revive?: boolean;
  comment?: string;
}

export function registerSignal(program: Command): void {
  withRevive(
    changingCommand(
      program,
      'signal <task>',
      help('complete a slot of an external task', '完成外部任务的一个周期'),
    ),
  )
    .requiredOption(
      '--time <time>',
      help(
        "any time in the slot's period, in the task's zone unless it has an offset",
        '该周期内的任一时间；不带时区偏移时按任务的时区',
      ),
    )
    .option(
      '--value <name=value>',
      help('a value for its downstream; may be repeated', '给下游的传递值；可重复指定'),
      namedValues,
    )
    .option('--fail', help('say that the work has failed', '报告该工作已失败'))
    .option('--comment <text>', help("a comment for the instance's history", '写入实例历史的备注'))
    .action(signal);
}

async function signal(task: string, flags: SignalFlags): Promise<void> {
  const { time, value: values, fail, comment, revive } = flags;
  const receipt = await connect(flags).call('POST /projects/:project/tasks/:task/signal', {
    params: taskParams(task, flags),
    body: { time, values, fail, comment, reviveTimedOut: revive },
  });
  if (flags.json) return printJson([receipt]);
  print(receipt.text);
  printSample(t(revive ? 'revived_heading' : 'timed_out_heading'), receipt.timedOut, labelOf);
}
