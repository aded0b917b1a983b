import type { Confirmable } from '@daywheel/core/api/confirmation';
import type { ProjectChange } from '@daywheel/core/api/project-changes';
import { qualifiedName } from '@daywheel/core/environment';
import { about, msg, verbatim } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Command } from 'commander';
import { changingCommand, type ClientFlags } from '../client/command';
import { previewAndConfirm } from '../client/confirm';
import { connect, environmentOf } from '../client/connect';
import { printSample } from '../client/operate';
import { print, printJson } from '../client/print';
import { help, type Help } from '../help';
import { say, t } from '../language';

interface Flags extends ClientFlags {
  dryRun?: boolean;
  downstream?: boolean;
  keepOffline?: boolean;
}

type Deed = 'archive' | 'restore' | 'delete' | 'rename';

export function registerProjectChanges(group: Command): void {
  const command = (usage: string, description: Help): Command =>
    changingCommand(group, usage, description).option(
      '--dry-run',
      help('show what would change, and change nothing', '只显示会有哪些变更，不做任何修改'),
    );
  command(
    'archive [name]',
    help('take its tasks offline, and close it to pushes and runs', '下线项目的任务，不再接受推送和运行'),
  )
    .option(
      '--downstream',
      help("with other projects' tasks that depend on it", '包含依赖它的其他项目的任务'),
    )
    .action(acting('archive'));
  command(
    'restore [name]',
    help('open an archived project again, with its tasks', '恢复已归档的项目及其任务'),
  )
    .option('--keep-offline', help('leave its tasks offline', '任务保持下线'))
    .action(acting('restore'));
  command('delete [name]', help('remove an archived project for good', '永久删除已归档的项目')).action(
    acting('delete'),
  );
  command(
    'rename <name> [new-name]',
    help('rename a project, in all of its environments', '为项目改名，涵盖它的所有环境'),
  ).action((first: string, second: string | undefined, flags: Flags, self: Command) =>
    change('rename', projectOf(second && first, self), flags, second ?? first),
  );
}

/** It has to be named, so that a forgotten `-p` cannot mean `default`. */
function projectOf(name: string | undefined, command: Command): string {
  const isFlagged = command.getOptionValueSource('project') !== 'default';
  const { project } = command.opts<Flags>();
  if (name === undefined ? !isFlagged : isFlagged && project !== name)
    throw new Refusal('invalid', msg('name_one_project'));
  return name ?? project;
}

const acting = (deed: Deed) => (name: string | undefined, flags: Flags, command: Command) =>
  change(deed, projectOf(name, command), flags);

function show({ effects, dependents }: ProjectChange): void {
  for (const effect of effects) print(effect);
  printSample(t('dependents_heading'), dependents, ({ project, task, fate }) =>
    say(about(`${project}/${task}`, msg(`fate_${fate}`))),
  );
}

async function change(deed: Deed, project: string, flags: Flags, newName = ''): Promise<void> {
  const api = connect(flags);
  const params = { project };
  const { downstream, keepOffline, json } = flags;
  const requests: Record<Deed, (stage: Confirmable) => Promise<ProjectChange>> = {
    archive: (stage) =>
      api.call('POST /projects/:project/archive', { params, body: { ...stage, downstream } }),
    restore: (stage) =>
      api.call('POST /projects/:project/restore', { params, body: { ...stage, keepOffline } }),
    delete: (body) => api.call('POST /projects/:project/delete', { params, body }),
    rename: (stage) =>
      api.call('POST /projects/:project/rename', { params, body: { ...stage, name: newName } }),
  };
  const report = (answer: ProjectChange): void => {
    if (json) printJson([answer]);
    else show(answer);
    if (answer.obstacles.length > 0) throw new Refusal('conflict', verbatim(answer.obstacles.join('\n')));
  };
  const name =
    deed === 'rename' ? project : qualifiedName({ name: project, environment: environmentOf(flags) });
  const { answer, asked } = await previewAndConfirm(
    {
      send: requests[deed],
      needsConfirming: () => true,
      show: report,
      question: t(`ask_project_${deed}`, { name }),
    },
    flags,
  );
  if (!asked) report(answer);
  if (!json) print(t(flags.dryRun ? 'dry_run_done' : `done_project_${deed}`));
}
