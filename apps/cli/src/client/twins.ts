import type { ResponseOf } from '@daywheel/core/api/client';
import type { Rename } from '@daywheel/core/api/publish-preview';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { t } from '../language';
import { ask } from './ask';
import { printError } from './printable';

/** Neither answer is the default, since either may be costly. */
async function isRename({ from: old, to: name }: Rename): Promise<boolean> {
  for (;;) {
    const answer = await ask(`${t('ask_is_rename', { old, name })} [y/n] `);
    if (answer === null) throw new Refusal('invalid', msg('nothing_was_changed'));
    if (/^(y(es)?|no?)$/i.test(answer)) return /^y/i.test(answer);
  }
}

/** Asks which of a push's twins are renames. Gives nothing if there are none, or nobody to ask. */
export async function askAboutTwins({
  twins,
}: ResponseOf<'POST /projects/:project/push'>): Promise<
  { renames?: Rename[]; notRenamed: true } | undefined
> {
  if (twins.length === 0 || !process.stdin.isTTY) return undefined;
  const renames: Rename[] = [];
  for (const twin of twins) if (await isRename(twin)) renames.push(twin);
  for (const { from: old, to: name } of renames) printError(t('write_renamed_from', { old, name }));
  return { renames, notRenamed: true };
}
