import type { ApiClient } from '@daywheel/core/api/client';
import type { InstanceFilter } from '@daywheel/core/api/instances';
import type { InstanceOperation } from '@daywheel/core/lifecycle/operations';
import { INSTANCE_KINDS, INSTANCE_STATES } from '@daywheel/core/lifecycle/states';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { type Command, Option } from 'commander';
import { commandGroup, namedValues, positiveNumber, someOf, scopeOf } from '../client/command';
import { connect } from '../client/connect';
import { operate, operationCommand, type OperationFlags, withRevive } from '../client/operate';
import { print } from '../client/print';
import { help, type Help } from '../help';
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
  value?: Record<string, string>;
}

const DESCRIPTIONS: Record<InstanceOperation, Help> = {
  rerun: help('run instances again', '重跑实例'),
  pause: help('keep instances from starting', '暂停实例，使其不会启动'),
  resume: help('let paused instances start', '恢复已暂停的实例'),
  kill: help('stop instances, and fail them', '终止实例，并将其置为失败'),
  'mark-success': help(
    'count failed or held instances as succeeded, and release their downstream',
    '将失败或挂起的实例置为成功，并放行其下游',
  ),
  'mark-failed': help('count succeeded instances as failed', '将成功的实例置为失败'),
  waive: help('let instances start without an upstream', '让实例不等待某个上游即可启动'),
  probe: help('probe now for the data that instances wait for', '立即探测实例所等待的数据'),
  'waive-wait': help('let instances start without the data that they wait for', '让实例不再等待数据即可启动'),
  drop: help('skip instances that are held after a restore', '跳过恢复备份后被挂起的实例'),
};

export function registerInstanceOperations(program: Command): void {
  const group = commandGroup(
    program,
    'instance',
    help('look at an instance, or act on it', '查看或操作实例'),
  );
  for (const [operation, description] of Object.entries(DESCRIPTIONS) as [InstanceOperation, Help][]) {
    const command = operationCommand(group, operation, description)
      .argument(
        '[id...]',
        help('the instances; or choose them with the options below', '实例的编号；也可用下列选项来选择'),
        addId,
      )
      .action((ids: number[], flags: InstanceFlags) => act(operation, ids, flags));
    if (operation === 'rerun') withRerunOptions(command);
    if (operation === 'rerun' || operation === 'mark-success') withRevive(command);
    if (operation === 'mark-success')
      command.option(
        '--value <name=value>',
        help(
          'a value for its downstream and its next run; may be repeated',
          '给下游和下一次运行的传递值；可重复指定',
        ),
        namedValues,
      );
    if (operation === 'waive')
      command.option(
        '--upstream <task>',
        help('only this one (default: all that are unmet)', '只针对这个上游（默认：所有未满足的上游）'),
      );
    withFilter(command);
  }
}

function addId(text: string, earlier: number[] = []): number[] {
  return [...earlier, positiveNumber(text)];
}

function withRerunOptions(command: Command): Command {
  return command
    .option('--downstream', help('with all that depends on them', '包含它们的全部下游'))
    .addOption(
      new Option('--only-downstream', help('only what depends on them', '只包含它们的下游')).conflicts(
        'downstream',
      ),
    )
    .option('--latest', help('use the latest code and settings', '使用最新的代码和配置'))
    .option(
      '--resume',
      help('resume those that are paused, so that they run', '恢复其中已暂停的实例，使其运行'),
    )
    .option(
      '--from-failed',
      help('for a workflow: keep the steps that succeeded', '用于工作流：保留已成功的步骤'),
    )
    .addOption(
      new Option(
        '--from-step <id>',
        help('for a workflow: keep the steps before this one', '用于工作流：保留此步骤之前的步骤'),
      )
        .argParser(positiveNumber)
        .conflicts('fromFailed'),
    );
}

function withFilter(command: Command): Command {
  return command
    .option('--task <task>', help('those of this task', '属于这个任务的'))
    .option('--state <states>', INSTANCE_STATES.join(', '), someOf(INSTANCE_STATES))
    .addOption(
      new Option('--date <date>', help('those planned on this date', '计划在这一天的')).conflicts([
        'from',
        'to',
      ]),
    )
    .option('--from <date>', help('those planned on or after this date', '计划在这一天或之后的'))
    .option('--to <date>', help('those planned on or before this date', '计划在这一天或之前的'))
    .option('--kind <kinds>', INSTANCE_KINDS.join(', '), someOf(INSTANCE_KINDS))
    .option('--owner <name>', help('those of this owner', '属于这个责任人的'))
    .option('--tag <tag>', help('those with this tag', '带有这个标签的'))
    .option('--held', help('those that are held after a restore', '恢复备份后被挂起的'));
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
            values: flags.value,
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
