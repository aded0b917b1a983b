import type { Command } from 'commander';
import { changingCommand, type ClientFlags, namedValues, taskParams } from '../client/command';
import { connect } from '../client/connect';
import { LogCopy } from '../client/follow';
import { print, printJson, stateWithReason } from '../client/print';
import { t } from '../language';

interface RunFlags extends ClientFlags {
  time?: string;
  param?: Record<string, string>;
  draft?: boolean;
  wait?: boolean;
}

export function registerRun(program: Command): void {
  changingCommand(program, 'run <task>', 'run a task now, without waiting for its upstreams')
    .option('--time <time>', "the plan time, in the task's zone unless it has an offset (default: now)")
    .option('--param <name=value>', 'give a parameter a value; may be repeated', namedValues)
    .option('--draft', 'run the draft in place of the published version')
    .option('--wait', 'show the log until the run ends, and fail if it does')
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
