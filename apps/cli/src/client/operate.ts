import type { Effects, InstanceRef, Sample } from '@daywheel/core/api/operations';
import { counted } from '@daywheel/core/counted';
import { OPERATION_REFUSALS } from '@daywheel/core/lifecycle/operations';
import type { PauseReason } from '@daywheel/core/lifecycle/states';
import type { Command } from 'commander';
import { changingCommand, type ClientFlags } from './command';
import { previewAndConfirm, type PreviewedRequest } from './confirm';
import { print, printJson, stateWithReason } from './print';
import { printError } from './printable';

const LINES_SHOWN = 10;

const PAUSES: Record<PauseReason, string> = {
  task: 'its task is paused',
  operator: 'it was paused by hand',
  restore: 'it is held after a restore',
};

export interface OperationFlags extends ClientFlags {
  comment?: string;
  dryRun?: boolean;
  revive?: boolean;
}

export function operationCommand(parent: Command, usage: string, description: string): Command {
  return changingCommand(parent, usage, description)
    .option('--comment <text>', 'a note for the history')
    .option('--dry-run', 'only show what it would touch');
}

export function withRevive(command: Command): Command {
  return command.option('--revive', 'also rerun the downstream instances that gave up waiting');
}

export function labelOf(instance: InstanceRef): string {
  const { id, project, task, planTime } = instance;
  return [`${project}/${task}`, id && `#${id}`, planTime, stateWithReason(instance)]
    .filter(Boolean)
    .join(' ');
}

export function printSample<Item>(
  heading: string,
  { total, first }: Sample<Item>,
  lineOf: (item: Item) => string,
): void {
  if (total === 0) return;
  const lines = first.slice(0, LINES_SHOWN).map(lineOf);
  if (total > lines.length) lines.push(`and ${(total - lines.length).toLocaleString('en')} more`);
  print([`${heading}:`, ...lines].join('\n  '));
}

function printEffects(
  { touched, killed, excluded, stale, timedOut, stayPaused }: Effects,
  { revive }: OperationFlags,
): void {
  printSample(`${counted(touched.total, 'instance')}, with the state before`, touched, labelOf);
  if (killed > 0) print(`Running, and so killed: ${killed}.`);
  printSample(
    'Not rerun',
    excluded,
    (instance) => `${labelOf(instance)}: ${OPERATION_REFUSALS[instance.refusal]}`,
  );
  printSample('Left with old results', stale, labelOf);
  if (!revive) printSample('Gave up waiting, and rerun only with --revive', timedOut, labelOf);
  printSample(
    'Left paused, and so not run yet',
    stayPaused,
    (instance) =>
      `${labelOf(instance)}: ${instance.pausedFor.map((reason) => PAUSES[reason]).join(', and ')}`,
  );
}

interface Outcome extends Effects {
  results: { message: string | null }[];
}

export interface Operation<Result extends Outcome> {
  send: PreviewedRequest<Result>['send'];
  /** Whether the operation affects more than the command line names. */
  needsConfirming(preview: Result): boolean;
  nameOf(result: Result['results'][number]): string;
  printNotes(outcome: Result): void;
}

/** Previews, asks where there is cause to, and acts. The exit status tells whether any item was refused. */
export async function operate<Result extends Outcome>(
  operation: Operation<Result>,
  flags: OperationFlags,
): Promise<void> {
  const show = (outcome: Result): void => {
    printEffects(outcome, flags);
    operation.printNotes(outcome);
  };
  const allowed = ({ results }: Result): number => results.filter(({ message }) => !message).length;

  const { answer: outcome, asked } = await previewAndConfirm(
    {
      send: operation.send,
      needsConfirming: (preview) => allowed(preview) > 0 && operation.needsConfirming(preview),
      show: (preview) => flags.json || show(preview),
      question: 'Go ahead?',
    },
    flags,
  );
  for (const result of outcome.results) {
    if (!result.message) continue;
    printError(`${operation.nameOf(result)}: ${result.message}`);
    process.exitCode = 1;
  }
  if (flags.json) return printJson([outcome]);
  if (!asked) show(outcome);
  if (outcome.results.length === 0) return print('Nothing matches.');
  const tally = outcome.results.length > 1 ? ` for ${allowed(outcome)} of ${outcome.results.length}` : '';
  if (allowed(outcome) > 0) print(flags.dryRun ? `Allowed${tally}. Nothing was changed.` : `Done${tally}.`);
}
