import type { Finding, Impact, Root } from '@daywheel/core/api/diagnosis';
import { counted } from '@daywheel/core/counted';
import { addDays } from '@daywheel/core/time/zone';
import type { Command } from 'commander';
import { clientCommand, type ClientFlags, positiveNumber } from '../client/command';
import { connect } from '../client/connect';
import { labelOf } from '../client/operate';
import { print, printJson, printList, stateWithReason } from '../client/print';

export function registerDiagnosis(program: Command): void {
  clientCommand(program, 'why', 'explain why an instance is not running, and what would clear it')
    .argument('<id>', 'the instance', positiveNumber)
    .action(why);
  clientCommand(program, 'blocks', 'show all that waits for an instance')
    .argument('<id>', 'the instance', positiveNumber)
    .action(blocks);
  clientCommand(
    program,
    'attention',
    'rank the root causes of what has failed, is late or is held up on a day',
  )
    .option('--date <date>', 'the day (default: today)')
    .action(attention);
}

function printFinding({ text, remedies }: Finding, ...notes: string[]): void {
  const commands = remedies.map(({ command }, at) => `${at === 0 ? 'To clear it' : 'or'}: ${command}`);
  print([`- ${text}`, ...notes, ...commands].join('\n    '));
}

function chainOf({ depth, via }: Root): string[] {
  if (via.length === 0) return [];
  const names = via.map(({ task }) => task);
  if (depth - 1 > via.length) names.splice(via.length / 2, 0, '...');
  return [`${depth} levels up, through ${names.join(' < ')}`];
}

function describeImpact({
  instances,
  tasks,
  timedOut,
  late,
  firstTimeout,
  firstDeadline,
  truncated,
}: Impact): string {
  if (instances === 0 && !truncated) return 'Nothing waits for it.';
  return [
    `It blocks ${truncated ? 'at least ' : ''}${counted(instances, 'instance')} of ${counted(tasks, 'task')}.`,
    timedOut > 0 && `${timedOut} gave up waiting.`,
    late > 0 && `${counted(late, 'deadline')} missed.`,
    firstDeadline && `The next SLA is at ${firstDeadline}.`,
    firstTimeout && `The next wait times out at ${firstTimeout}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

async function why(instanceId: number, flags: ClientFlags): Promise<void> {
  const diagnosis = await connect(flags).call('GET /instances/:instanceId/why', { params: { instanceId } });
  if (flags.json) return printJson([diagnosis]);
  const { instance, reasons, roots, rootCount, truncated, timesOutAt, skipsAt } = diagnosis;
  print(labelOf(instance));
  if (skipsAt) print(`Unless it starts, it is skipped at ${skipsAt}.`);
  else if (timesOutAt) print(`Unless it starts, its wait times out at ${timesOutAt}.`);
  if (reasons.length > 0) print('\nReasons');
  // If there is a root cause to fix, it is printed before any advice to waive a dependency.
  for (const reason of reasons)
    printFinding(reason.kind === 'upstream' ? { ...reason, remedies: [] } : reason);
  if (roots.length > 0) print('\nRoot causes');
  for (const root of roots) printFinding(root, ...chainOf(root));
  if (rootCount > roots.length) print(`and ${rootCount - roots.length} more`);
  if (truncated) print('It has too many upstreams to follow them all.');
}

async function blocks(instanceId: number, flags: ClientFlags): Promise<void> {
  const blocked = await connect(flags).call('GET /instances/:instanceId/blocks', { params: { instanceId } });
  if (flags.json) return printJson([blocked]);
  print(describeImpact(blocked));
  if (blocked.byTask.length === 0) return;
  printList(blocked.byTask, {
    level: ({ depth }) => depth,
    task: ({ project, task }) => `${project}/${task}`,
    instances: ({ count }) => count,
    first: ({ id }) => id,
    'plan time': ({ planTime }) => planTime,
    state: stateWithReason,
  });
}

async function attention(flags: ClientFlags & { date?: string }): Promise<void> {
  const api = connect(flags);
  const params = { project: flags.project };
  const { date, causes, total } = await api.call('GET /projects/:project/attention', {
    params,
    query: { date: flags.date },
  });
  if (flags.json) return printJson(causes);
  print(total === 0 ? `Nothing needs attention on ${date}.` : `${counted(total, 'root cause')} on ${date}`);
  for (const cause of causes) printFinding(cause, describeImpact(cause.blocks));
  if (total > causes.length) print(`and ${total - causes.length} more`);

  // Yesterday is checked too, since just after midnight the evening's failures still matter.
  const before = addDays(date, -1);
  const { count } = await api.call('GET /projects/:project/instances/count', {
    params,
    query: { from: before, to: before, state: ['failed'] },
  });
  if (count > 0)
    print(
      `${counted(count, 'instance')} of the day before failed: daywheel attention --date ${before} --project ${flags.project}`,
    );
}
