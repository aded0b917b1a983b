import type { PublishOptions } from '@daywheel/core/api/drafts';
import type { PublishPreview } from '@daywheel/core/api/publish-preview';
import type { Command } from 'commander';
import { help } from '../help';
import { t } from '../language';
import type { ClientFlags } from './command';
import { previewAndConfirm } from './confirm';
import { printJson } from './print';
import { reportWaiting } from './waiting-request';

export interface PublishFlags extends ClientFlags {
  dryRun?: boolean;
  immediate?: boolean;
  nextDay?: boolean;
  skipMissed?: boolean;
  diff?: string;
}

export const DIFF_FLAG = [
  '--diff <path>',
  help(
    "print only this file's changes, all of them, and change nothing",
    '只输出这个文件的全部变更，不做任何修改',
  ),
] as const;

export function withPublishFlags(command: Command): Command {
  return command
    .option(
      '--dry-run',
      help('show what would change, and change nothing', '只显示会有哪些变更，不做任何修改'),
    )
    .option(
      '--immediate',
      help(
        "take effect today, whatever each task's own `effective` says",
        '今天就生效，忽略各任务自己的 `effective` 设置',
      ),
    )
    .option(
      '--skip-missed',
      help('leave out the slots missed since an expired end date', '不补跑结束日期过期以来错过的周期'),
    )
    .option(...DIFF_FLAG);
}

export function publishOptionsOf(flags: PublishFlags): Omit<PublishOptions, 'dryRun'> {
  return {
    skipMissed: flags.skipMissed ?? false,
    effective: flags.immediate ? 'immediate' : flags.nextDay ? 'next_day' : undefined,
  };
}

/** The whole text of a first push would scroll its tasks off the screen. */
function abridged(preview: PublishPreview): PublishPreview {
  const isAllNew = preview.unchanged === 0 && preview.changes.every(({ change }) => change === 'new');
  return isAllNew ? { ...preview, files: { ...preview.files, items: [], unlisted: [] } } : preview;
}

/** Publishes also when no task has changed, so that the server keeps the files' new comments for a pull. */
export async function previewAndPublish(
  flags: PublishFlags,
  send: (options: PublishOptions) => Promise<PublishPreview>,
): Promise<void> {
  const { printPublishPreview } = await import('./publish-preview');
  const options = publishOptionsOf(flags);
  if (flags.diff !== undefined) {
    const { printFileDiffs } = await import('./file-diffs');
    const { files } = await send({ ...options, dryRun: true, diffOf: flags.diff });
    return flags.json ? printJson(files.items) : printFileDiffs(files);
  }
  const show = (preview: PublishPreview): void => {
    if (flags.json) return printJson(preview.changes);
    printPublishPreview(flags.dryRun ? preview : abridged(preview));
    if (preview.needsApproval && !preview.request) console.log(t('would_need_approval'));
  };
  const { answer, asked } = await previewAndConfirm(
    {
      send: (stage) => send({ ...options, ...stage }),
      needsConfirming: ({ changes }) => changes.length > 0,
      show,
      question: t('ask_publish'),
    },
    flags,
  );
  if (!asked) show(answer);
  if (answer.request) await reportWaiting(answer.request, flags);
  if (flags.json) return;
  if (answer.superseded?.length) console.log(t('requests_superseded', { ids: answer.superseded }));
  if (answer.request) return;
  const isFolderOnly = answer.changes.length === 0 && answer.folderChanged;
  if (isFolderOnly) console.log(t(flags.dryRun ? 'folder_will_be_stored' : 'folder_stored'));
  if (flags.dryRun) console.log(t('dry_run_done'));
  else if (!isFolderOnly) console.log(answer.changes.length > 0 ? t('published') : t('nothing_to_publish'));
}
