import { progressOf } from '@daywheel/core/api/change-text';
import type { Command } from 'commander';
import { changingCommand, type ClientFlags, positiveNumber } from '../client/command';
import { confirm } from '../client/confirm';
import { connect } from '../client/connect';
import { print, printList } from '../client/print';
import { help } from '../help';
import { say, t } from '../language';

export function registerChanges(program: Command): void {
  changingCommand(
    program,
    'changes',
    help('list the long requests that are under way, or cancel one', '列出进行中的耗时请求，或取消其中一个'),
  )
    .option(
      '--cancel <id>',
      help('cancel one that has not been decided', '取消一个尚未确定的请求'),
      positiveNumber,
    )
    .option(
      '--abandon <id>',
      help('drop the rest of one that keeps failing', '放弃一个反复失败的请求的剩余部分'),
      positiveNumber,
    )
    .action(changes);
}

async function changes(flags: ClientFlags & { cancel?: number; abandon?: number }): Promise<void> {
  const api = connect(flags);
  if (flags.cancel !== undefined) {
    await api.call('POST /changes/:changeId/cancel', { params: { changeId: flags.cancel } });
    if (!flags.json) return print(t('change_cancelled'));
  }
  if (flags.abandon !== undefined) {
    const id = flags.abandon;
    await confirm(t('ask_abandon_change', { id }), flags);
    await api.call('POST /changes/:changeId/abandon', { params: { changeId: id } });
    if (!flags.json) return print(t('change_abandoned', { id }));
  }
  printList(
    await api.call('GET /changes'),
    {
      id: ({ id }) => id,
      project: ({ project }) => project,
      request: ({ kind }) => t('change_kind', { kind }),
      by: ({ actor }) => actor,
      started: ({ startedAt }) => startedAt,
      progress: (change) => say(progressOf(change, api.environment)),
    },
    flags,
  );
}
