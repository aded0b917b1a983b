import type { SchedulesPreview } from '@daywheel/core/api/environments';
import type { Command } from 'commander';
import { changingCommand, clientCommand, type ClientFlags, commandGroup, oneOf } from '../client/command';
import { previewAndConfirm } from '../client/confirm';
import { connect } from '../client/connect';
import { print, printJson, printList } from '../client/print';
import { help } from '../help';
import { t } from '../language';

const POSITIONS = ['on', 'off'] as const;

export function registerEnvironments(program: Command, projects: Command): void {
  clientCommand(
    commandGroup(program, 'env', help('see the environments', '查看环境')),
    'list',
    help('list the environments in which you have a role', '列出你拥有角色的环境'),
  ).action(listEnvironments);

  changingCommand(
    projects,
    'schedules',
    help("switch a project's schedules on or off, outside prod", '在 prod 之外开启或关闭项目的周期调度'),
  )
    .argument('<position>', POSITIONS.join(', '), oneOf(POSITIONS))
    .option(
      '--dry-run',
      help('show what would change, and change nothing', '只显示会有哪些变更，不做任何修改'),
    )
    .action(switchSchedules);
}

async function listEnvironments(flags: ClientFlags): Promise<void> {
  printList(
    await connect(flags).call('GET /environments'),
    { environment: ({ name }) => name, projects: ({ projects }) => projects.join(', ') },
    flags,
  );
}

function printPreview(preview: SchedulesPreview): void {
  const { on, tasks, taskCount, added, removed } = preview;
  if (tasks.length > 0)
    printList(tasks, {
      task: ({ task }) => task,
      instances: (task) => (on ? task.added : task.removed),
      ...(on && { 'next run': ({ firstRun }) => firstRun }),
    });
  print(
    on
      ? t('schedules_start', { tasks: taskCount, added })
      : t('schedules_stop', { tasks: taskCount, removed }),
  );
  for (const { instances, ...names } of preview.missingUpstreams)
    print(t('would_wait_on_missing', { count: instances, ...names }));
}

async function switchSchedules(
  position: (typeof POSITIONS)[number],
  flags: ClientFlags & { dryRun?: boolean },
): Promise<void> {
  const api = connect(flags);
  const { project } = flags;
  const on = position === 'on';
  const show = (preview: SchedulesPreview): void =>
    flags.json ? printJson([preview]) : printPreview(preview);
  const { answer, asked } = await previewAndConfirm(
    {
      send: (stage) =>
        api.call('PUT /projects/:project/schedules', { params: { project }, body: { on, ...stage } }),
      needsConfirming: ({ taskCount }) => taskCount > 0,
      show,
      question: t(on ? 'ask_schedules_on' : 'ask_schedules_off'),
    },
    flags,
  );
  if (!asked && (flags.json || answer.changed)) show(answer);
  if (flags.json) return;
  if (flags.dryRun && answer.changed) print(t('dry_run_done'));
  else print(t(on ? 'schedules_are_on' : 'schedules_are_off', { project, environment: api.environment }));
}
