import { ApiError } from '@daywheel/core/api/client';
import type { Previewed } from '@daywheel/core/api/confirmation';
import { Refusal } from '@daywheel/core/refusal';
import { ask } from './ask';
import { printError } from './printable';

/** Returns only if the user agrees, or has said so with `--yes`. */
export async function confirm(question: string, { yes }: { yes?: boolean }): Promise<void> {
  if (yes) return;
  if (!process.stdin.isTTY) {
    throw new Refusal(
      'invalid',
      'Nothing was changed: there is no terminal to ask on. Add --yes to go ahead.',
    );
  }
  const answer = await ask(`${question} [y/N] `);
  if (!/^y(es)?$/i.test(answer ?? '')) throw new Refusal('invalid', 'Nothing was changed.');
}

export interface PreviewedRequest<Answer> {
  send(stage: Previewed & { dryRun: boolean }): Promise<Answer>;
  /** Whether the preview gives cause to ask. */
  needsConfirming(preview: Answer): boolean;
  show(preview: Answer): void;
  question: string;
}

/**
 * Previews, asks where there is cause to, and does no more than that preview showed. If it no longer holds, the
 * new one is asked about. With `--yes` or `--dry-run`, one request does it all.
 */
export async function previewAndConfirm<Answer extends Previewed>(
  request: PreviewedRequest<Answer>,
  { yes, dryRun = false }: { yes?: boolean; dryRun?: boolean },
): Promise<{ answer: Answer; asked: boolean }> {
  if (yes || dryRun) return { answer: await request.send({ dryRun }), asked: false };
  let preview = await request.send({ dryRun: true });
  for (let asked = false; ;) {
    asked ||= request.needsConfirming(preview);
    if (asked) {
      request.show(preview);
      await confirm(request.question, {});
    }
    try {
      return { answer: await request.send({ dryRun: false, fingerprint: preview.fingerprint }), asked };
    } catch (error) {
      if (!(error instanceof ApiError && error.preview)) throw error;
      if (asked) printError(error.message);
      preview = error.preview as Answer;
    }
  }
}
