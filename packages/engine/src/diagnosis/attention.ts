import type { Actor } from '@daywheel/core/actor';
import type { Attention } from '@daywheel/core/api/diagnosis';
import { MAX_LISTED } from '@daywheel/core/limits';
import type { Engine } from '../engine';
import { impactOf } from './blocks';
import { belongsTo, type Day } from './day';
import { describe, openInquiry } from './findings';
import type { Suspect } from './suspects';
import { findTrouble } from './trouble';

/** The root causes of all that is amiss on a day, wherever they lie, by how much each blocks. */
export async function attention(engine: Engine, day: Day, actor: Actor): Promise<Attention> {
  const inquiry = await openInquiry(engine, actor);
  const isOfDay = (instance: Suspect): boolean => belongsTo(day, instance, inquiry.now);
  const ranked = (await findTrouble(inquiry, day))
    .filter(
      ({ trouble, blockage }) =>
        blockage.truncated ||
        (trouble.kind === 'generation_failed' && trouble.projectId === day.projectId) ||
        [trouble, blockage].some(({ instances }) => instances.some(isOfDay)),
    )
    .sort(
      (a, b) =>
        b.blockage.depths.size - a.blockage.depths.size ||
        b.trouble.planTimes.length - a.trouble.planTimes.length,
    );

  const causes = ranked.slice(0, MAX_LISTED).map(async ({ trouble, blockage }) => {
    const waiters = blockage.instances.filter(
      (instance) => isOfDay(instance) && blockage.depths.get(instance.id) === 1,
    );
    return { ...(await describe(inquiry, { ...trouble, waiters })), blocks: impactOf(blockage, actor) };
  });
  return { date: day.date, causes: await Promise.all(causes), total: ranked.length };
}
