import type { TaskOutcome } from '@daywheel/core/api/operations';
import type { TaskFilter } from '@daywheel/core/api/tasks';
import { counted } from '@daywheel/core/counted';
import type { TaskOperation } from '@daywheel/core/lifecycle/operations';
import { Refusal } from '@daywheel/core/refusal';
import type { Command } from 'commander';
import { commandGroup, taskParams } from '../client/command';
import { connect } from '../client/connect';
import {
  labelOf,
  operate,
  operationCommand,
  type OperationFlags,
  printSample,
  withRevive,
} from '../client/operate';
import { print } from '../client/print';

interface TaskFlags extends OperationFlags, Pick<TaskFilter, 'search' | 'owner' | 'tag'> {
  downstream?: boolean;
  dropBacklog?: boolean;
  keepPaused?: boolean;
}

const DESCRIPTIONS: Record<TaskOperation, string> = {
  pause: 'start no more attempts of tasks, until they are started',
  start: 'resume paused tasks',
  offline: 'stop scheduling tasks, until they are published again',
};

export function registerTaskOperations(program: Command): void {
  const group = commandGroup(program, 'task', 'look at a task, or act on it');
  for (const [operation, description] of Object.entries(DESCRIPTIONS) as [TaskOperation, string][]) {
    const command = operationCommand(group, operation, description)
      .argument('[task...]', 'the tasks; or choose them with --search, --owner or --tag')
      .option('--search <text>', 'those with this in their name')
      .option('--owner <name>', 'those of this owner')
      .option('--tag <tag>', 'those with this tag')
      .action((references: string[], flags: TaskFlags) => act(operation, references, flags));
    if (operation === 'start')
      withRevive(command)
        .option('--drop-backlog', 'skip the instances that are overdue')
        .option('--keep-paused', 'leave those paused that someone paused one by one');
    if (operation === 'offline') command.option('--downstream', 'with all that depends on them');
  }
}

function choose(
  references: string[],
  flags: TaskFlags,
): { project: string; tasks?: string[]; filter?: TaskFilter } {
  const { search, owner, tag } = flags;
  if (Boolean(search || owner || tag) === references.length > 0)
    throw new Refusal('invalid', 'Give either the names of tasks, or --search, --owner or --tag.');
  if (references.length === 0) return { project: flags.project, filter: { search, owner, tag } };
  const named = references.map((reference) => taskParams(reference, flags));
  const { project } = named[0]!;
  if (named.some((other) => other.project !== project))
    throw new Refusal('invalid', 'Give the tasks of one project at a time.');
  return { project, tasks: named.map(({ task }) => task) };
}

function printNotes(
  operation: TaskOperation,
  { results, backlog, pausedByHand, downstream, stranded }: TaskOutcome,
  flags: TaskFlags,
): void {
  const allowed = results.filter(({ refusal }) => !refusal);
  printSample(counted(allowed.length, 'task'), { total: allowed.length, first: allowed }, ({ task }) => task);
  if (backlog > 0) {
    const fate = flags.dropBacklog ? 'dropped' : 'run oldest first (--drop-backlog skips them)';
    print(`Overdue, and ${fate}: ${counted(backlog, 'instance')}.`);
  }
  printSample(
    flags.keepPaused
      ? 'Paused by hand, and left so'
      : 'Paused by hand, and resumed too (--keep-paused leaves them)',
    pausedByHand,
    (one) => `${labelOf(one)}${one.actor ? `, by ${one.actor}` : ''}${one.comment ? `: ${one.comment}` : ''}`,
  );
  if (operation === 'offline' && allowed.length > 0) {
    printSample('On an older version, and left waiting for it until waived', stranded, labelOf);
    print('A push that still has the task brings it back.');
  }
  if (operation === 'start' || (operation === 'pause' && allowed.length === 0)) return;
  const heading = flags.downstream ? 'Offline with them' : 'Online tasks downstream';
  printSample(heading, downstream, ({ project, task }) => `${project}/${task}`);
}

async function act(operation: TaskOperation, references: string[], flags: TaskFlags): Promise<void> {
  const api = connect(flags);
  const { project, ...choice } = choose(references, flags);
  const { downstream, dropBacklog, keepPaused, comment, revive: reviveTimedOut } = flags;
  await operate(
    {
      send: (stage) =>
        api.call('POST /projects/:project/task-operations', {
          params: { project },
          body: {
            ...choice,
            operation,
            downstream,
            dropBacklog,
            keepPaused,
            comment,
            reviveTimedOut,
            ...stage,
          },
        }),
      needsConfirming: (preview) =>
        references.length === 0 ||
        preview.backlog > 1 ||
        (preview.pausedByHand.total > 0 && !keepPaused) ||
        (operation === 'offline' && preview.downstream.total + preview.stranded.total > 0),
      nameOf: ({ task }) => `Task ${task}`,
      printNotes: (outcome) => printNotes(operation, outcome, flags),
    },
    flags,
  );
}
