import type { PublishOptions } from '@daywheel/core/api/drafts';
import type { PublishPreview } from '@daywheel/core/api/publish-preview';
import type { Command } from 'commander';
import { help } from '../help';
import { t } from '../language';
import type { ClientFlags } from './command';
import { previewAndConfirm } from './confirm';
import { printJson } from './print';

export interface PublishFlags extends ClientFlags {
  dryRun?: boolean;
  immediate?: boolean;
  nextDay?: boolean;
  skipMissed?: boolean;
}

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
    );
}

/** Publishes also when no task has changed, so that the server keeps the files' new comments for a pull. */
export async function previewAndPublish(
  flags: PublishFlags,
  send: (options: PublishOptions) => Promise<PublishPreview>,
): Promise<void> {
  const { printPublishPreview } = await import('./publish-preview');
  const options = {
    skipMissed: flags.skipMissed ?? false,
    effective: flags.immediate ? 'immediate' : flags.nextDay ? 'next_day' : undefined,
  } as const;
  const show = (preview: PublishPreview): void =>
    flags.json ? printJson(preview.changes) : printPublishPreview(preview);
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
  if (flags.json) return;
  if (flags.dryRun) console.log(t('dry_run_done'));
  else console.log(answer.changes.length > 0 ? t('published') : t('nothing_to_publish'));
}
