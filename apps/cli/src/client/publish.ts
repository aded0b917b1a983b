import type { PublishOptions } from '@daywheel/core/api/drafts';
import type { PublishPreview } from '@daywheel/core/api/publish-preview';
import type { Command } from 'commander';
import type { ClientFlags } from './command';
import { confirm } from './confirm';
import { printJson } from './print';

export interface PublishFlags extends ClientFlags {
  dryRun?: boolean;
  immediate?: boolean;
  skipMissed?: boolean;
}

export function withPublishFlags(command: Command): Command {
  return command
    .option('--dry-run', 'show what would change, and change nothing')
    .option('--immediate', "take effect today, whatever each task's own `effective` says")
    .option('--skip-missed', 'leave out the slots missed since an expired end date');
}

/** Shows the preview, asks, and publishes. With `--yes` one request does it all. */
export async function previewAndPublish(
  flags: PublishFlags,
  send: (options: PublishOptions) => Promise<PublishPreview>,
): Promise<void> {
  const { printPublishPreview } = await import('./publish-preview');
  const options = {
    skipMissed: flags.skipMissed ?? false,
    effective: flags.immediate ? 'immediate' : undefined,
  } as const;
  const dryRun = flags.dryRun === true || !flags.yes;
  const preview = await send({ ...options, dryRun });
  if (flags.json) printJson(preview.changes);
  else printPublishPreview(preview);

  const changes = preview.changes.length > 0;
  if (dryRun && !flags.dryRun) {
    if (changes) await confirm('Publish?', flags);
    // Also without changes, so that the server keeps the files' new comments for a pull.
    await send({ ...options, dryRun: false });
  }
  if (flags.json) return;
  if (flags.dryRun) console.log('This was a dry run: nothing was changed.');
  else console.log(changes ? 'Published.' : 'Nothing to publish.');
}
