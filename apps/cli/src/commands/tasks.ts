import type { TaskView } from '@daywheel/core/api/tasks';
import { TASK_STATES, type TaskState } from '@daywheel/core/lifecycle/states';
import { MAX_PAGE_SIZE } from '@daywheel/core/limits';
import type { Command } from 'commander';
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
import { printList } from '../client/print';
import { previewAndPublish, type PublishFlags, withPublishFlags } from '../client/publish';

interface TasksFlags extends ClientFlags {
  state?: TaskState[];
  search?: string;
  owner?: string;
  tag?: string;
}

export function registerTasks(program: Command): void {
  clientCommand(program, 'tasks', 'list tasks')
    .option('--state <states>', `${TASK_STATES.join(', ')} (default: all but offline)`, someOf(TASK_STATES))
    .option('--search <text>', 'part of the name')
    .option('--owner <name>', 'only those of this owner')
    .option('--tag <tag>', 'only those with this tag')
    .action(listTasks);

  const task = commandGroup(program, 'task', 'look at a task, or act on it');
  clientCommand(task, 'versions <task>', "list a task's versions").action(listVersions);
  withPublishFlags(changingCommand(task, 'roll-back <task>', 'publish an earlier version again'))
    .argument('<version>', 'its number', positiveNumber)
    .action(rollBack);
}

async function listTasks(flags: TasksFlags): Promise<void> {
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
  printList(
    tasks,
    {
      task: (task) => task.name,
      state: (task) => task.state,
      type: (task) => task.type,
      frequency: (task) => task.frequency ?? 'on demand',
      version: (task) => task.version,
      owner: (task) => task.owner,
      'last run': (task) => task.recent.at(-1)?.state,
      'next run': (task) => task.generationError ?? (task.scheduleEnded ? 'schedule ended' : task.nextRun),
    },
    flags,
  );
}

async function listVersions(task: string, flags: ClientFlags): Promise<void> {
  const api = connect(flags);
  const { items } = await readPages(Infinity, (query) =>
    api.call('GET /projects/:project/tasks/:task/versions', { params: taskParams(task, flags), query }),
  );
  printList(
    items,
    {
      version: ({ number, current }) => (current ? `${number} (current)` : number),
      published: (version) => version.createdAt,
      by: (version) => version.createdBy,
      file: (version) => version.source,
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
