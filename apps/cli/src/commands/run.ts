import type { Command } from 'commander';
import { changingCommand, type ClientFlags, namedValues, taskParams } from '../client/command';
import { connect } from '../client/connect';
import { LogCopy } from '../client/follow';
import { print, printJson, stateWithReason } from '../client/print';
import { help } from '../help';
import { t } from '../language';

interface RunFlags extends ClientFlags {
  time?: string;
  param?: Record<string, string>;
  draft?: boolean;
  wait?: boolean;
}

export function registerRun(program: Command): void {
  changingCommand(
    program,
    'run <task>',
    help('run a task now, without waiting for its upstreams', '立即运行任务，不等待其上游'),
  )
    .option(
      '--time <time>',
      help(
        "the plan time, in the task's zone unless it has an offset (default: now)",
        '计划时间；不带时区偏移时按任务的时区（默认：现在）',
      ),
    )
    .option(
      '--param <name=value>',
      help('give a parameter a value; may be repeated', '为参数赋值；可重复指定'),
      namedValues,
    )
    .option(
      '--draft',
      help('run the draft in place of the published version', '运行草稿，而不是已发布的版本'),
    )
    .option(
      '--wait',
      help(
        'show the log until the run ends, and fail if it does',
        '显示日志直到运行结束；运行失败则以失败退出',
      ),
    )
    .action(run);
}

async function run(task: string, flags: RunFlags): Promise<void> {
  const api = connect(flags);
  const { id } = await api.call(`POST /projects/:project/tasks/:task/${flags.draft ? 'test-run' : 'run'}`, {
    params: taskParams(task, flags),
    body: { time: flags.time, params: flags.param },
  });
  if (!flags.json) print(t('instance_started', { id, task }));
  if (!flags.wait && !flags.json) return;

  const log = new LogCopy(id, flags.json ? process.stderr : process.stdout);
  const instance = flags.wait
    ? await log.follow(flags)
    : await api.call('GET /instances/:instanceId', { params: { instanceId: id } });
  log.endLine();
  if (flags.wait && instance.state !== 'succeeded') process.exitCode = 1;
  if (flags.json) return printJson([instance]);
  const cause = instance.attemptList.at(-1)?.message ?? undefined;
  print(t('instance_ended', { id, state: stateWithReason(instance), cause }));
}
