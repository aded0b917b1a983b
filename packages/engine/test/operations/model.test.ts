import { why } from '../../src/features/diagnosis/why';
import { setPoolLimit } from '../../src/scheduling/dispatch/pools';
import { foldTally } from '../../src/scheduling/scheduler/fold-tally';
import { admin } from '../support/engine';
import { Onlooker } from '../support/model-attention';
import { ConditionTwins } from '../support/model-conditions';
import { NAMES, POOL_LIMIT, STEPS, Twins } from '../support/twins';
import { useWorlds } from '../support/world';

const start = useWorlds();

const SEEDS = Number(process.env.MODEL_SEEDS ?? 8);
/** A diagnosis costs more than a step. */
const STEPS_PER_LOOK = 5;
const WEIGHTS = {
  publish: 2,
  tick: 4,
  claim: 4,
  finish: 4,
  operateOnInstance: 6,
  operateOnTask: 2,
  restore: 1,
};
const MOVES = Object.entries(WEIGHTS).flatMap(([move, weight]) =>
  Array<keyof typeof WEIGHTS>(weight).fill(move as keyof typeof WEIGHTS),
);

test.each(Array.from({ length: SEEDS }, (_, n) => n + 1))(
  'the engine agrees with the model after every random step (seed %d)',
  async (seed) => {
    const twins = new Twins(await start('2027-03-01 00:30'), seed);
    const { world } = twins;
    const onlooker = new Onlooker(twins);
    await setPoolLimit(world.engine, 'default', POOL_LIMIT);
    const steps: string[] = [];
    for (const name of NAMES.slice(0, -1)) steps.push(await twins.publish(name));
    try {
      while (steps.length < STEPS) {
        await twins.compare();
        onlooker.watch();
        if (steps.length % STEPS_PER_LOOK === 0) await onlooker.check();
        steps.push(await twins[twins.pick(MOVES)]());
      }
    } catch (error) {
      throw new Error(`${steps.join('\n')}\n${(error as Error).message}`, { cause: error });
    }

    const counts = (count: string, source: string) =>
      world.engine.query(
        `SELECT plan_date, kind, state, ${count} AS n FROM ${source} GROUP BY 1, 2, 3 HAVING ${count} <> 0 ORDER BY 1, 2, 3`,
      );
    const counted = await counts('count(*)', 'instance WHERE parent_id IS NULL');
    expect(await counts('sum(count)', 'tally')).toEqual(counted);
    await foldTally(world.engine);
    expect(await counts('sum(count)', 'tally_total')).toEqual(counted);

    for (const { id, unmet } of (await world.instances()).filter(({ state }) => state === 'waiting')) {
      const { reasons, roots } = await why(world.engine, id, admin);
      expect(reasons.map(({ kind }) => kind)).not.toContain('starting');
      expect([reasons.length > 0, roots.length > 0]).toEqual([true, unmet > 0]);
    }
  },
);

test(
  'the engine agrees with the model of conditions, joins and values after every random step',
  async () => {
    const seen = new Set<string>();
    for (let seed = 1; seed <= SEEDS; seed++) {
      const twins = new ConditionTwins(await start('2027-03-01 00:30'), seed);
      const steps = [await twins.publish()];
      try {
        while (steps.length < 70) {
          await twins.compare();
          steps.push(
            await twins[
              twins.pick([
                'tick',
                'claim',
                'claim',
                'claim',
                'finish',
                'finish',
                'finish',
                'operate',
                'operate',
                'operate',
              ] as const)
            ](),
          );
        }
      } catch (error) {
        throw new Error(`Seed ${seed}\n${steps.join('\n')}\n${(error as Error).message}`, { cause: error });
      }
      for (const event of twins.seen) seen.add(event);
    }
    expect([...seen]).toEqual(
      expect.arrayContaining([
        'not_failed after skipped',
        'failure after failed',
        'done after blocked',
        'done after skipped',
        'judged again',
      ]),
    );
  },
  SEEDS * 15_000,
);
