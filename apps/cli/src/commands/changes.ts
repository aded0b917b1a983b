import { progressOf } from '@daywheel/core/api/change-text';
import type { Command } from 'commander';
import { clientCommand, type ClientFlags, positiveNumber } from '../client/command';
import { connect } from '../client/connect';
import { print, printList } from '../client/print';
import { help } from '../help';
import { say, t } from '../language';

export function registerChanges(program: Command): void {
  clientCommand(
    program,
    'changes',
    help('list the long requests that are under way, or cancel one', '列出进行中的耗时请求，或取消其中一个'),
  )
    .option(
      '--cancel <id>',
      help('cancel one that has not been decided', '取消一个尚未确定的请求'),
      positiveNumber,
    )
    .action(changes);
}

async function changes(flags: ClientFlags & { cancel?: number }): Promise<void> {
  const api = connect(flags);
  if (flags.cancel !== undefined) {
    await api.call('POST /changes/:changeId/cancel', { params: { changeId: flags.cancel } });
    if (!flags.json) return print(t('change_cancelled'));
  }
  printList(
    await api.call('GET /changes'),
    {
      id: ({ id }) => id,
      project: ({ project }) => project,
      request: ({ kind }) => t('change_kind', { kind }),
      by: ({ actor }) => actor,
      started: ({ startedAt }) => startedAt,
      progress: (change) => say(progressOf(change)),
    },
    flags,
  );
}
