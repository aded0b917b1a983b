import { msg } from '@daywheel/core/messages/message';
import { requestChange } from '../../src/runtime/changes/request';
import { admin } from '../support/engine';
import { hooks, marking, type Marking } from '../support/marking-change';
import { daily, useWorlds, type World } from '../support/world';

const LARGE = { weight: 1e6 };
const startWorld = useWorlds();
let world: World;

const mark = (text: string, more: Partial<Marking> = {}) =>
  requestChange(world.engine, marking, { actor: admin, tasks: ['a', 'b'], mark: text, ...more });
const marks = async () => (await mark('', { dryRun: true })).before;

beforeEach(async () => {
  hooks.onPlan = hooks.onBatch = async () => {};
  world = await startWorld('2027-03-01 01:00');
  await world.publish({ a: daily('02:00'), b: daily('02:00', { virtual: true }), other: daily('02:00') });
  await world.at('2027-03-01 01:00');
});

test.each([{}, LARGE])(
  'a preview gives the answer of the real request, and writes nothing (%j)',
  async (size) => {
    const preview = await mark('x', { ...size, dryRun: true });
    expect(await world.engine.query("SELECT FROM change WHERE kind = 'marking'")).toEqual([]);
    expect(preview).toStrictEqual({ before: ['', ''], note: msg('change_cancelled') });
    expect(await mark('x', size)).toStrictEqual(preview);
    expect(await marks()).toEqual(['x', 'x']);
  },
);

test('a large plan holds no lock, and is made again if another change got in before its decision', async () => {
  hooks.onPlan = async () => {
    hooks.onPlan = async () => {};
    await mark('y', { tasks: ['b'] });
  };
  expect((await mark('x', LARGE)).before).toEqual(['', 'y']);
  expect(await marks()).toEqual(['x', 'yx']);
});

test('changes and previews of the same tasks wait for the one under way, and never see it half done', async () => {
  let later!: ReturnType<typeof mark>[];
  hooks.onBatch = async () => {
    hooks.onBatch = async () => {};
    later = [mark('y'), mark('z', LARGE), mark('', { dryRun: true })];
  };
  await mark('x', LARGE);
  for (const { before } of await Promise.all(later))
    expect(before).toEqual([expect.stringMatching(/^x/), before[0]]);
  expect([
    ['xyz', 'xyz'],
    ['xzy', 'xzy'],
  ]).toContainEqual(await marks());
});
