import { judgeDeferred } from '../../lifecycle/dependencies/release';
import { reconsider } from '../../lifecycle/transitions/settle';
import { transactInBackground } from '../../runtime/background';
import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';

/** Judges a batch of the slots that were too many for one transaction. Returns 0 while there may be more. */
export async function judgeRanges(engine: Engine): Promise<number> {
  if ((await engine.query('SELECT FROM unjudged_range LIMIT 1')).length === 0) return Infinity;
  await transactInBackground(engine, async (tx) => {
    await reconsider(tx, await judgeDeferred(tx), { cause: 'upstream' });
    tx.signals.add('changed');
  });
  return 0;
}

export const wideRanges: Duty = { name: 'wide ranges', every: 5000, wakeOn: 'duties', run: judgeRanges };
