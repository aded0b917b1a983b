import type { ApiClient } from '@daywheel/core/api/client';
import type { InstanceFilter } from '@daywheel/core/api/instances';
import type { InstanceOperation } from '@daywheel/core/lifecycle/operations';
import { INSTANCE_KINDS, INSTANCE_STATES } from '@daywheel/core/lifecycle/states';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { type Command, Option } from 'commander';
import { commandGroup, positiveNumber, someOf, scopeOf } from '../client/command';
import { connect } from '../client/connect';
import { operate, operationCommand, type OperationFlags, withRevive } from '../client/operate';
import { print } from '../client/print';
import { t } from '../language';

interface InstanceFlags extends OperationFlags, InstanceFilter {
  date?: string;
  downstream?: boolean;
  onlyDownstream?: boolean;
  latest?: boolean;
  resume?: boolean;
  fromFailed?: boolean;
  fromStep?: number;
  upstream?: string;
}

const DESCRIPTIONS: Record<InstanceOperation, string> = {
  rerun: 'run instances again',
  pause: 'keep instances from starting',
  resume: 'let paused instances start',
  kill: 'stop instances, and fail them',
  'mark-success': 'count failed or held instances as succeeded, and release their downstream',
  'mark-failed': 'count succeeded instances as failed',
  waive: 'let instances start without an upstream',
  drop: 'skip instances that are held after a restore',
};

export function registerInstanceOperations(program: Command): void {
  const group = commandGroup(program, 'instance', 'look at an instance, or act on it');
  for (const [operation, description] of Object.entries(DESCRIPTIONS) as [InstanceOperation, string][]) {
    const command = operationCommand(group, operation, description)
      .argument('[id...]', 'the instances; or choose them with the options below', addId)
      .action((ids: number[], flags: InstanceFlags) => act(operation, ids, flags));
    if (operation === 'rerun') withRerunOptions(command);
    if (operation === 'rerun' || operation === 'mark-success') withRevive(command);
    if (operation === 'waive')
      command.option('--upstream <task>', 'only this one (default: all that are unmet)');
    withFilter(command);
  }
}

function addId(text: string, earlier: number[] = []): number[] {
  return [...earlier, positiveNumber(text)];
}

function withRerunOptions(command: Command): Command {
  return command
    .option('--downstream', 'with all that depends on them')
    .addOption(new Option('--only-downstream', 'only what depends on them').conflicts('downstream'))
    .option('--latest', 'use the latest code and settings')
    .option('--resume', 'resume those that are paused, so that they run')
    .option('--from-failed', 'for a workflow: keep the steps that succeeded')
    .addOption(
      new Option('--from-step <id>', 'for a workflow: keep the steps before this one')
        .argParser(positiveNumber)
        .conflicts('fromFailed'),
    );
}

function withFilter(command: Command): Command {
  return command
    .option('--task <task>', 'those of this task')
    .option('--state <states>', INSTANCE_STATES.join(', '), someOf(INSTANCE_STATES))
    .addOption(new Option('--date <date>', 'those planned on this date').conflicts(['from', 'to']))
    .option('--from <date>', 'those planned on or after this date')
    .option('--to <date>', 'those planned on or before this date')
    .option('--kind <kinds>', INSTANCE_KINDS.join(', '), someOf(INSTANCE_KINDS))
    .option('--owner <name>', 'those of this owner')
    .option('--tag <tag>', 'those with this tag')
    .option('--held', 'those that are held after a restore');
}

/** An instance's id determines its project, so ids need no `--project`. */
async function choose(
  api: ApiClient,
  ids: number[],
  flags: InstanceFlags,
): Promise<{ project: string; ids?: number[]; filter?: InstanceFilter }> {
  const { state, kind, owner, tag, held, date, from = date, to = date } = flags;
  const { project, task } = scopeOf(flags);
  const filter = { task, state, kind, owner, tag, held, from, to };
  if (Object.values(filter).some(Boolean) === ids.length > 0)
    throw new Refusal('invalid', msg('ids_or_filter_flags'));
  if (ids.length === 0) return { project, filter };
  const first = await api.call('GET /instances/:instanceId', { params: { instanceId: ids[0]! } });
  return { project: first.project, ids };
}

async function act(operation: InstanceOperation, ids: number[], flags: InstanceFlags): Promise<void> {
  const api = connect(flags);
  const { project, ...choice } = await choose(api, ids, flags);
  const { latest, resume, upstream, comment, revive: reviveTimedOut } = flags;
  const fromStep = flags.fromFailed ? 'failed' : flags.fromStep;
  const scope = flags.onlyDownstream ? 'downstream' : flags.downstream ? 'both' : 'self';
  await operate(
    {
      send: (stage) =>
        api.call('POST /projects/:project/instance-operations', {
          params: { project },
          body: {
            ...choice,
            operation,
            scope,
            latest,
            resume,
            fromStep,
            upstream,
            comment,
            reviveTimedOut,
            ...stage,
          },
        }),
      needsConfirming: ({ touched }) => ids.length === 0 || (scope !== 'self' && touched.total > ids.length),
      nameOf: ({ id }) => t('instance_subject', { id }),
      printNotes({ outdated, stayPaused }) {
        if (operation === 'rerun' && stayPaused.total > 0) print(t('resume_hint'));
        if (outdated === 0) return;

        print(
          latest
            ? t('on_newer_version', { count: outdated })
            : t('newer_version_exists', { count: outdated }),
        );
      },
    },
    flags,
  );
}
