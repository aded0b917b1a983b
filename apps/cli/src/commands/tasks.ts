import { revisionText } from '@daywheel/core/api/review-text';
import type { TaskRef, TaskView } from '@daywheel/core/api/tasks';
import { TASK_STATES, type TaskState } from '@daywheel/core/lifecycle/states';
import { MAX_PAGE_SIZE } from '@daywheel/core/limits';
import { type Command, Option } from 'commander';
import {
  changingCommand,
  clientCommand,
  type ClientFlags,
  commandGroup,
  positiveNumber,
  someOf,
  taskParams,
} from '../client/command';
import { connect } from '../client/connect';
import { readPages } from '../client/pages';
import { print, printFields, printJson, printList } from '../client/print';
import { previewAndPublish, type PublishFlags, withPublishFlags } from '../client/publish';
import { notingChanges } from '../client/under-way';
import { help } from '../help';
import { say, t } from '../language';
import { registerVersionDiff } from './version-diff';

interface TasksFlags extends ClientFlags {
  state?: TaskState[];
  search?: string;
  owner?: string;
  tag?: string;
}

export function registerTasks(program: Command): void {
  clientCommand(program, 'tasks', help('list tasks', '列出任务'))
    .option(
      '--state <states>',
      help(
        `${TASK_STATES.join(', ')} (default: all but offline)`,
        `${TASK_STATES.join(', ')}（默认：除 offline 外的全部）`,
      ),
      someOf(TASK_STATES),
    )
    .option('--search <text>', help('part of the name', '名称的一部分'))
    .option('--owner <name>', help('only those of this owner', '只看这个责任人的'))
    .option('--tag <tag>', help('only those with this tag', '只看带有这个标签的'))
    .action(listTasks);

  const task = commandGroup(program, 'task', help('look at a task, or act on it', '查看或操作任务'));
  clientCommand(
    task,
    'show <task>',
    help('show a task, with its definition and its neighbours', '显示任务及其定义和上下游'),
  ).action(showTask);
  clientCommand(task, 'versions <task>', help("list a task's versions", '列出任务的版本')).action(
    listVersions,
  );
  registerVersionDiff(task);
  withPublishFlags(
    changingCommand(
      task,
      'roll-back <task>',
      help('make a version, earlier or current, take effect now', '让较早的或当前的版本立即生效'),
    ),
  )
    .addOption(
      new Option('--next-day', help('take effect tomorrow instead', '改为明天生效')).conflicts('immediate'),
    )
    .argument('<version>', help('its number', '版本号'), positiveNumber)
    .action(rollBack);
}

async function readTasks(flags: TasksFlags): Promise<TaskView[]> {
  const api = connect(flags);
  const { project, state, search, owner, tag } = flags;
  const tasks: TaskView[] = [];
  for (let more = true; more;) {
    const { items } = await api.call('GET /projects/:project/tasks', {
      params: { project },
      query: { state, search, owner, tag, offset: tasks.length, limit: MAX_PAGE_SIZE },
    });
    tasks.push(...items);
    more = items.length === MAX_PAGE_SIZE;
  }
  return tasks;
}

async function listTasks(flags: TasksFlags): Promise<void> {
  printList(
    await notingChanges(flags, flags.project, () => readTasks(flags)),
    {
      task: (task) => task.name,
      state: (task) => task.state,
      type: (task) => task.type,
      frequency: (task) => task.frequency ?? t('on_demand'),
      version: (task) => task.version,
      owner: (task) => task.owner,
      'last run': (task) => task.recent.at(-1)?.state,
      'next run': nextRunOf,
    },
    flags,
  );
}

function nextRunOf({
  state,
  generationError,
  scheduleEnded,
  schedulesOff,
  nextRun,
}: TaskView): string | null {
  if (generationError) return generationError;
  if (schedulesOff) return t('schedules_off');
  if (scheduleEnded) return t('schedule_ended');
  return state === 'paused' ? 'paused' : nextRun;
}

async function showTask(reference: string, flags: ClientFlags): Promise<void> {
  const params = taskParams(reference, flags);
  const task = await notingChanges(flags, params.project, () =>
    connect(flags).call('GET /projects/:project/tasks/:task', { params }),
  );
  if (flags.json) return printJson([task]);
  const { name, project, definition, draft, downstreams, downstreamCount } = task;
  const names = (tasks: (TaskRef & { table?: string | null })[], total = tasks.length): string =>
    t('list_and_more', {
      items: tasks.map((other) => {
        const path = other.project === project ? other.name : `${other.project}/${other.name}`;
        return other.table ? `${path} (auto: ${other.table})` : path;
      }),
      more: total - tasks.length,
    });
  printFields({
    Task: `${project}/${name}`,
    State: task.state,
    Version: task.version,
    File: task.source,
    'Time zone': task.timezone,
    'Next run': nextRunOf(task),
    Upstream: names(task.upstreams),
    Downstream: names(downstreams, downstreamCount),
  });
  const { writeTaskFile } = await import('@daywheel/core/definition/task-file');
  print(`\n${writeTaskFile([{ name, definition: definition ?? draft }]).trimEnd()}`);
}

async function listVersions(task: string, flags: ClientFlags): Promise<void> {
  const api = connect(flags);
  const { items } = await readPages(Infinity, (query) =>
    api.call('GET /projects/:project/tasks/:task/versions', { params: taskParams(task, flags), query }),
  );
  printList(
    items,
    {
      version: ({ number, current }) => (current ? t('current_version', { version: number }) : number),
      published: (version) => version.createdAt,
      by: ({ createdBy: author, approvedBy: approver }) =>
        approver ? t('version_approved_by', { author, approver }) : author,
      file: (version) => version.source,
      revision: ({ revision }) => revision && say(revisionText(revision)),
    },
    flags,
  );
}

function rollBack(task: string, versionNumber: number, flags: PublishFlags): Promise<void> {
  const api = connect(flags);
  return previewAndPublish(flags, (body) =>
    api.call('POST /projects/:project/tasks/:task/versions/:versionNumber/roll-back', {
      params: { ...taskParams(task, flags), versionNumber },
      body,
    }),
  );
}
