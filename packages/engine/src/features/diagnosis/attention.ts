import type { Actor } from '@daywheel/core/actor';
import type { Attention } from '@daywheel/core/api/diagnosis';
import { MAX_LISTED } from '@daywheel/core/limits';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { countOf } from '@daywheel/core/schedule/slot-range';
import type { Engine } from '../../runtime/engine';
import { impactOf } from './blocks';
import { openDiagnosis } from './context';
import { belongsTo, type Day } from './day';
import type { Waiter } from './diagnosed-instances';
import { describeAll } from './findings';
import { findRootCauses } from './root-causes';

/** The root causes of a day's problems, in whatever project they lie, ranked by how much each blocks. */
export async function attention(
  engine: Engine,
  day: Day,
  actor: Actor,
  fold = false,
): Promise<Untranslated<Attention>> {
  const context = await openDiagnosis(engine, actor);
  const isOfDay = (instance: Waiter): boolean => belongsTo(day, instance, context.now);
  const ranked = (await findRootCauses(context, day, fold))
    .filter(
      ({ rootCause, blockage }) =>
        blockage.truncated ||
        (rootCause.kind === 'generation_failed' && rootCause.projectId === day.projectId) ||
        [rootCause, blockage].some(({ instances }) => instances.some(isOfDay)),
    )
    .sort(
      (a, b) =>
        b.blockage.depths.size - a.blockage.depths.size ||
        countOf(b.rootCause.slots) - countOf(a.rootCause.slots),
    );

  const listed = ranked.slice(0, MAX_LISTED);
  const findings = await describeAll(
    context,
    listed.map(({ rootCause, blockage: { instances, depths } }) => ({
      ...rootCause,
      waiters: instances.filter((instance) => isOfDay(instance) && depths.get(instance.id) === 1),
    })),
  );
  const causes = findings.map((finding, at) => ({
    ...finding,
    blocks: impactOf(listed[at]!.blockage, actor),
  }));
  return { date: day.date, causes, total: ranked.length };
}
