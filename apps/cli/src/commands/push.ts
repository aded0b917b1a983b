import type { Command } from 'commander';
import { changingCommand, type ClientFlags } from '../client/command';
import { connect } from '../client/connect';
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
    .action(push);
  changingCommand(
    program,
    'pull <folder>',
    help("write a project's published tasks and files to a folder", '将项目已发布的任务和文件写入目录'),
  ).action(pull);
}

async function push(path: string, flags: PublishFlags & { prune?: boolean }): Promise<void> {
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
  await previewAndPublish(flags, async (options) => {
    const preview = await api.call('POST /projects/:project/push', {
      params: { project: flags.project },
      body: { ...options, files, prune: flags.prune },
    });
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
