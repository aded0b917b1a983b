import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Command } from 'commander';
import { sameEnvironment } from '../client/acting-in';
import { changingCommand, type ClientFlags, namedValues, taskParams } from '../client/command';
import { connect } from '../client/connect';
import { LogCopy } from '../client/follow';
import { print, printJson, printList, stateWithReason } from '../client/print';
import { showRunGroup } from '../client/run-group';
import { help } from '../help';
import { t } from '../language';

interface RunFlags extends ClientFlags {
  time?: string;
  param?: Record<string, string>;
  draft?: boolean;
  wait?: boolean;
  downstream?: boolean;
  key?: string;
  dryRun?: boolean;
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
      '--downstream',
      help('with all that depends on it, in order, as one group', '连同其全部下游，作为一组按顺序运行'),
    )
    .option(
      '--key <key>',
      help(
        'a second request with this key gives back the first run',
        '使用同一个键再次请求时，返回第一次的运行',
      ),
    )
    .option(
      '--dry-run',
      help('only check it, and list the tasks that it would run', '只做检查，并列出将会运行的任务'),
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

async function preview(task: string, flags: RunFlags): Promise<void> {
  const { time, param, draft, downstream, key } = flags;
  const { tasks, repeats } = await connect(flags).call('POST /projects/:project/tasks/:task/run-preview', {
    params: taskParams(task, flags),
    body: { time, params: param, draft, downstream, key },
  });
  if (repeats !== null && !flags.json) return print(t('run_repeated', { id: repeats, task }));
  printList(tasks, { project: (each) => each.project, task: (each) => each.task }, flags);
}

async function run(task: string, flags: RunFlags): Promise<void> {
  const { draft, downstream, key } = flags;
  if (draft && (downstream || key !== undefined)) throw new Refusal('invalid', msg('draft_runs_alone'));
  if (flags.dryRun) return preview(task, flags);
  const params = taskParams(task, flags);
  const api = connect(flags);
  const body = { time: flags.time, params: flags.param };
  const { id, below, repeated } = draft
    ? {
        ...(await api.call('POST /projects/:project/tasks/:task/test-run', { params, body })),
        below: 0,
        repeated: false,
      }
    : await api.call('POST /projects/:project/tasks/:task/run', {
        params,
        body: { ...body, downstream, key },
      });
  const started =
    below > 0
      ? t('run_started', { id, task, count: below, env: sameEnvironment() })
      : t('instance_started', { id, task });
  if (!flags.json) print(repeated ? t('run_repeated', { id, task }) : started);
  if (!flags.wait && !flags.json) return;

  if (downstream || below > 0) return showRunGroup(id, flags);

  const log = new LogCopy(id, flags.json ? process.stderr : process.stdout);
  const instance = flags.wait
    ? await log.follow(flags)
    : await api.call('GET /instances/:instanceId', { params: { instanceId: id } });
  log.endLine();
  if (flags.wait && instance.state !== 'succeeded' && instance.reason !== 'condition') process.exitCode = 1;
  if (flags.json) return printJson([instance]);
  const cause = instance.attemptList.at(-1)?.message ?? undefined;
  print(t('instance_ended', { id, state: stateWithReason(instance), cause }));
}
