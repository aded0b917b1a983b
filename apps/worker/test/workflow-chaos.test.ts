import fc from 'fast-check';
import { setTimeout as delay } from 'node:timers/promises';
import { eventually } from './support/rig';
import { useWorkflows } from './support/workflows';

const { start } = useWorkflows();

const { step } = fc.letrec((tie) => {
  const handling = {
    _retry: fc.constant(1),
    _error: fc.constant({ 'echo>': 'x' }),
    _check: fc.constant({ 'echo>': 'x' }),
    _background: fc.constant(true),
  };
  const leaf = fc.constantFrom(
    { 'echo>': 'x' },
    { 'wait>': '5ms' },
    { 'if>': '${!retry_attempt_name}', _do: { 'fail>': 'x' } },
  );
  const group = fc.record(
    {
      '+a': tie('step'),
      '+b': tie('step'),
      '+c': tie('step'),
      _parallel: fc.constantFrom(true, { limit: 2 }),
    },
    { requiredKeys: ['+a', '+b'] },
  );
  const body = fc.oneof({ maxDepth: 2 }, leaf, group, group);
  return {
    step: fc
      .tuple(body, fc.record(handling, { requiredKeys: [] }))
      .map((parts) => Object.assign({}, ...parts)),
  };
});

test('wherever a run fails or is killed, every step ends, and a rerun finishes what is left and no more', async () => {
  const property = fc.asyncProperty(step, step, fc.option(fc.nat(150)), async (first, second, killAfter) => {
    const run = await start(JSON.stringify({ '+first': first, '+second': second }));
    await eventually(async () => expect(await run.steps()).not.toEqual([]));
    if (killAfter !== null) await delay(killAfter).then(() => run.operate('kill').catch(() => {}));
    await run.ended();
    const before = await run.steps();
    expect(before.filter(({ endedAt }) => endedAt === null)).toEqual([]);

    await run.operate('rerun', { fromStep: 'failed' });
    expect((await run.ended()).state).toBe('succeeded');
    const after = await run.steps();
    expect(after.filter(({ state }) => state !== 'succeeded')).toEqual([]);
    const kept = before.filter(
      ({ id, state }) => state === 'succeeded' && after.some((again) => again.id === id),
    );
    expect(after).toEqual(expect.arrayContaining(kept));
  });
  await fc.assert(property, { seed: 6, numRuns: Number(process.env.WORKFLOW_RUNS ?? 5) });
});
