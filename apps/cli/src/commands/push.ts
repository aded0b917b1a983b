import type { PublishOptions } from '@daywheel/core/api/drafts';
import type { Rename } from '@daywheel/core/api/publish-preview';
import { revisionText } from '@daywheel/core/api/review-text';
import { MAX_REVISION_LENGTH } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { changingCommand, type ClientFlags } from '../client/command';
import { connect, environmentOf } from '../client/connect';
import type { Subject } from '../client/markdown-preview';
import { askAboutTwins } from '../client/twins';
import { print, printJson } from '../client/print';
import { printError } from '../client/printable';
import { previewAndPublish, type PublishFlags, publishOptionsOf, withPublishFlags } from '../client/publish';
import { help } from '../help';
import { t } from '../language';
import { formatProblem, reasonsOf, reportNotes } from '../report-failure';
import { settings } from '../settings';

interface TwinAnswers {
  renames?: Rename[];
  notRenamed?: boolean;
}

interface PushFlags extends PublishFlags {
  prune?: boolean;
  rename: boolean;
  revision?: string;
  format?: 'text' | 'markdown';
}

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
    .option(
      '--revision <text>',
      help("record this in place of the folder's git commit", '记录这段文本，代替目录的 git 提交'),
      revisionName,
    )
    .addOption(
      new Option(
        '--format <format>',
        help(
          'with --dry-run, markdown suits a pull request',
          '与 --dry-run 同用时，markdown 适合贴到合并请求中',
        ),
      )
        .choices(['text', 'markdown'])
        .conflicts(['json', 'diff']),
    )
    .action(push);
  changingCommand(
    program,
    'pull <folder>',
    help("write a project's published tasks and files to a folder", '将项目已发布的任务和文件写入目录'),
  ).action(pull);
}

function revisionName(text: string): string {
  if (text.trim() !== '' && text.length <= MAX_REVISION_LENGTH) return text;
  throw new InvalidArgumentError(t('expected_revision', { most: MAX_REVISION_LENGTH }));
}

/** Reads the folder, and gives the request that pushes it. */
async function preparePush(path: string, flags: PushFlags) {
  const [{ readFolder }, { readGitRevision }] = await Promise.all([
    import('../folder/read-folder'),
    import('../folder/git-revision'),
  ]);
  const folder = readFolder(path, settings.dataDir.read(flags));
  const { revision, notes } =
    flags.revision === undefined
      ? await readGitRevision(folder)
      : { revision: { commit: flags.revision, branch: null, dirty: false }, notes: [] };
  const api = connect(flags);
  const files = [...folder.files].map(([path, file]) => ({
    ...file,
    path,
    content: file.content.toString('base64'),
  }));
  const send = (options: PublishOptions & TwinAnswers) =>
    api.call('POST /projects/:project/push', {
      params: { project: flags.project },
      body: { ...options, files, prune: flags.prune, revision },
    });
  return { revision, notes: [...folder.notes, ...notes], send };
}

async function push(path: string, flags: PushFlags): Promise<void> {
  if (flags.format === 'markdown') return previewForPullRequest(path, flags);
  const { revision, notes, send } = await preparePush(path, flags);
  reportNotes(notes);
  if (revision) printError(t('pushed_revision', { revision: revisionText(revision) }));
  let noted = false;
  let answers: TwinAnswers | undefined = flags.rename ? undefined : { notRenamed: true };
  await previewAndPublish(flags, async (options) => {
    let preview = await send({ ...options, ...answers });
    if (!answers && !flags.dryRun && !flags.yes && flags.diff === undefined) {
      answers = await askAboutTwins(preview);
      if (answers) preview = await send({ ...options, ...answers });
    }
    if (!noted) reportNotes(preview.notes);
    noted = true;
    return preview;
  });
}

/** A refusal is printed as Markdown too, and still fails the command. */
async function previewForPullRequest(path: string, flags: PushFlags): Promise<void> {
  if (!flags.dryRun) throw new Refusal('invalid', msg('markdown_needs_dry_run'));
  const { previewAsMarkdown, refusalAsMarkdown } = await import('../client/markdown-preview');
  const subject: Subject = { project: flags.project, environment: environmentOf(flags), notes: [] };
  try {
    const { revision, notes, send } = await preparePush(path, flags);
    Object.assign(subject, { revision, notes: notes.map(formatProblem) });
    const preview = await send({ ...publishOptionsOf(flags), dryRun: true, notRenamed: !flags.rename });
    subject.notes.push(...preview.notes.map(formatProblem));
    print(previewAsMarkdown(subject, preview));
  } catch (error) {
    const reasons = reasonsOf(error);
    if (reasons) print(refusalAsMarkdown(subject, reasons));
    throw error;
  }
}

async function pull(folder: string, flags: ClientFlags): Promise<void> {
  const { writeFolder } = await import('../folder/write-folder');
  const { files, notes } = await connect(flags).call('GET /projects/:project/files', {
    params: { project: flags.project },
  });
  await writeFolder(folder, files, flags);
  reportNotes(notes);
  if (flags.json) printJson(files.map(({ path }) => ({ path })));
  else print(t('files_written', { count: files.length, folder }));
}
