import type { ResponseOf } from '@daywheel/core/api/client';
import type { Command } from 'commander';
import { changingCommand, type ClientFlags } from '../client/command';
import { connect } from '../client/connect';
import { askAboutTwins } from '../client/twins';
import { print, printJson } from '../client/print';
import { previewAndPublish, type PublishFlags, withPublishFlags } from '../client/publish';
import { help } from '../help';
import { t } from '../language';
import { reportNotes } from '../report-failure';
import { settings } from '../settings';

export function registerPush(program: Command): void {
  withPublishFlags(
    changingCommand(
      program,
      'push <path>',
      help('publish a folder of tasks, all or nothing', '发布一个目录中的任务，要么全部生效，要么都不生效'),
    ),
  )
    .option('--prune', help("take the project's other tasks offline", '将项目中的其他任务下线'))
    .option(
      '--no-rename',
      help(
        'a new task that is just like a dropped one is not a rename',
        '与被移除的任务相同的新任务不算改名',
      ),
    )
    .action(push);
  changingCommand(
    program,
    'pull <folder>',
    help("write a project's published tasks and files to a folder", '将项目已发布的任务和文件写入目录'),
  ).action(pull);
}

async function push(path: string, flags: PublishFlags & { prune?: boolean; rename: boolean }): Promise<void> {
  const { readFolder } = await import('../folder/read-folder');
  const folder = readFolder(path, settings.dataDir.read(flags));
  const api = connect(flags);
  const files = [...folder.files].map(([path, file]) => ({
    ...file,
    path,
    content: file.content.toString('base64'),
  }));
  reportNotes(folder.notes);
  let noted = false;
  let answers: Awaited<ReturnType<typeof askAboutTwins>> = flags.rename ? undefined : { notRenamed: true };
  await previewAndPublish(flags, async (options) => {
    const send = (): Promise<ResponseOf<'POST /projects/:project/push'>> =>
      api.call('POST /projects/:project/push', {
        params: { project: flags.project },
        body: { ...options, ...answers, files, prune: flags.prune },
      });
    let preview = await send();
    if (!answers && !flags.dryRun && !flags.yes) {
      answers = await askAboutTwins(preview);
      if (answers) preview = await send();
    }
    if (!noted) reportNotes(preview.notes);
    noted = true;
    return preview;
  });
}

async function pull(folder: string, flags: ClientFlags): Promise<void> {
  const { writeFolder } = await import('../folder/write-folder');
  const { files } = await connect(flags).call('GET /projects/:project/files', {
    params: { project: flags.project },
  });
  await writeFolder(folder, files, flags);
  if (flags.json) printJson(files.map(({ path }) => ({ path })));
  else print(t('files_written', { count: files.length, folder }));
}
