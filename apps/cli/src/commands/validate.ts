import type { Command } from 'commander';
import { namedValues } from '../client/command';
import { print, printList } from '../client/print';
import type { LocalFlags } from '../folder/check-folder';
import { t } from '../language';
import { settings } from '../settings';
import { withSettings } from '../setting';

/** The commands that need no server. */
export function registerValidate(program: Command): void {
  localCommand(program, 'validate <path>', 'check a folder of tasks, or one file').action(validate);
  localCommand(program, 'preview <path>', 'list when tasks would run, and what each run would wait for')
    .option('--from <time>', 'the first plan time, included (default: now)')
    .option('--to <time>', 'the last plan time, not included (default: a day after --from)')
    .option('--json', 'print one JSON array')
    .action(preview);
  program.command('schema').description('print the JSON Schema of task files, for an editor').action(schema);
}

function localCommand(program: Command, usage: string, description: string): Command {
  return withSettings(program.command(usage).description(description), settings.dataDir)
    .option('-p, --project <name>', 'the project that the tasks are meant for', 'default')
    .option('--timezone <zone>', "the project's time zone (default: this machine's)")
    .option(
      '--calendar <name=file>',
      'the holidays of a calendar that tasks name; may be repeated',
      namedValues,
    );
}

async function validate(path: string, flags: LocalFlags): Promise<void> {
  const { checkFolder } = await import('../folder/check-folder');
  print(t('no_problems', { count: checkFolder(path, flags).tasks.length }));
}

async function preview(
  path: string,
  flags: LocalFlags & { from?: string; to?: string; json?: boolean },
): Promise<void> {
  const { previewFolder } = await import('../folder/check-folder');
  printList(
    previewFolder(path, flags),
    {
      'plan time': (slot) => slot.planTime,
      task: (slot) => slot.task,
      'session time': (slot) => slot.sessionTime,
      frequency: (slot) => slot.frequency,
      'waits for': (slot) => describeUpstreams(slot.upstreams),
    },
    flags,
  );
}

function describeUpstreams(upstreams: { task: string; planTime: string; missing?: true }[]): string {
  const described = [...new Set(upstreams.map(({ task }) => task))].map((task) => {
    const slots = upstreams.filter((upstream) => upstream.task === task);
    const missing = slots.filter((slot) => slot.missing).length;
    return t('upstream_slots', { task, count: slots.length, first: slots[0]!.planTime, missing });
  });
  return described.join(', ') || '-';
}

async function schema(): Promise<void> {
  const { taskFileJsonSchema } = await import('@daywheel/core/definition/json-schema');
  console.log(JSON.stringify(taskFileJsonSchema(), null, 2));
}
