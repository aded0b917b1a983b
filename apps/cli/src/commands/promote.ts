import type { Command } from 'commander';
import { changingCommand } from '../client/command';
import { connect } from '../client/connect';
import { previewAndPublish, type PublishFlags, withPublishFlags } from '../client/publish';
import { help } from '../help';
import { reportNotes } from '../report-failure';

type PromoteFlags = PublishFlags & { from: string; to: string; prune?: boolean };

export function registerPromote(program: Command): void {
  withPublishFlags(
    changingCommand(
      program,
      'promote [tasks...]',
      help(
        "publish one environment's versions and files in another, all or nothing",
        '把一个环境中的版本和文件发布到另一个环境，要么全部生效，要么都不生效',
      ),
    ),
  )
    .requiredOption('--from <environment>', help('where they are published now', '它们现在所在的环境'))
    .requiredOption('--to <environment>', help('where to publish them', '发布到哪个环境'))
    .option(
      '--prune',
      help('take the tasks offline that are not online in the source', '将来源环境中不在线的任务下线'),
    )
    .action(promote);
}

async function promote(names: string[], flags: PromoteFlags): Promise<void> {
  const { project, from, to, prune } = flags;
  const api = connect(flags, to);
  const tasks = names.length > 0 ? names : undefined;
  let noted = false;
  await previewAndPublish(flags, async (options) => {
    const preview = await api.call('POST /projects/:project/promote', {
      params: { project },
      body: { ...options, from, tasks, prune },
    });
    if (!noted) reportNotes(preview.notes);
    noted = true;
    return preview;
  });
}
