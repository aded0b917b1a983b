import { includesRole, type Role } from '@daywheel/core/actor';
import { msg } from '@daywheel/core/messages/message';
import { why } from '../../src/features/diagnosis/why';
import { carryOutChange } from '../../src/runtime/changes/carry-out';
import { abandonChange, cancelChange, listChanges } from '../../src/runtime/changes/control';
import { requestChange } from '../../src/runtime/changes/request';
import { sweepChanges } from '../../src/runtime/changes/service';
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

/** A large change that has been decided, and whose first batch waits to be carried out until `resume`. */
async function decidedAndStopped() {
  hooks.onBatch = () => Promise.reject(new Error('no luck'));
  await expect(mark('x', LARGE)).rejects.toThrow(/has been decided, but a part of it keeps failing: no luck/);
  const [{ id }] = await listChanges(world.engine, admin);
  const resume = async () => {
    hooks.onBatch = async () => {};
    await world.engine.query('UPDATE change SET alive_until = now()');
    await carryOutChange(world.engine, id, async () => marking);
  };
  return { id, resume };
}

test('frozen tasks start nothing, end nothing and are not generated, and catch up when the change ends', async () => {
  const { resume } = await decidedAndStopped();
  await world.at('2027-03-01 23:00');
  expect(await world.states('other')).toHaveLength(2);
  expect([await world.states('a'), await world.states('b')]).toEqual([
    ['03-01 02:00 waiting'],
    ['03-01 02:00 waiting'],
  ]);
  const { id } = await world.instance('a', '03-01 02:00');
  expect((await why(world.engine, id, admin)).reasons).toMatchObject([{ kind: 'change_under_way' }]);
  await resume();
  await world.at('2027-03-01 23:00');
  expect(await marks()).toEqual(['x', 'x']);
  expect(await world.states('a')).toEqual(await world.states('other'));
  expect(await world.states('b')).toEqual(['03-01 02:00 succeeded', '03-02 02:00 waiting']);
});

test('an instance that was queued before its task froze is claimed only after the change', async () => {
  await world.at('2027-03-01 02:00');
  const { resume } = await decidedAndStopped();
  expect(await world.drain()).toEqual(['other 03-01 02:00']);
  await resume();
  expect(await world.drain()).toEqual(['a 03-01 02:00']);
});

test('a change that keeps failing is shown, cannot be cancelled, and refuses others in place of hanging them', async () => {
  const { id } = await decidedAndStopped();
  expect(await listChanges(world.engine, admin)).toMatchObject([
    { state: 'stuck', mayCancel: false, mayAbandon: true, batchesDone: 0 },
  ]);
  await expect(cancelChange(world.engine, admin, id)).rejects.toThrow(/can no longer be cancelled/);
  await expect(mark('y')).rejects.toThrow(`because change ${id} concerns the same tasks`);
  hooks.onBatch = async () => {};
  expect((await mark('y', { tasks: ['other'] })).before).toEqual(['']);
});

test('an administrator abandons a change that keeps failing, and its tasks go on', async () => {
  const { id } = await decidedAndStopped();
  await world.at('2027-03-01 02:00');
  const abandon = (actor = admin) => abandonChange(world.engine, actor, id, { marking: async () => marking });
  const operator = { ...admin, has: (role: Role) => includesRole('operator', role) };
  await expect(abandon(operator)).rejects.toMatchObject({ kind: 'forbidden' });
  expect(await listChanges(world.engine, operator)).toMatchObject([{ mayAbandon: false }]);
  await abandon();
  await expect(abandon()).rejects.toThrow(/is not stuck/);
  await world.at('2027-03-01 02:00');
  expect((await world.drain()).sort()).toEqual(['a 03-01 02:00', 'other 03-01 02:00']);
  hooks.onBatch = async () => {};
  expect((await mark('y')).before).toEqual(['', '']);
});

test.each(['a\0', '\ud800'])(
  'a text that cannot be stored is refused before the decision (%j)',
  async (text) => {
    await expect(mark(text, LARGE)).rejects.toMatchObject({ kind: 'invalid' });
    expect(await listChanges(world.engine, admin)).toEqual([]);
  },
);

test('a change that is cancelled while it is planned leaves nothing, and only its owner or an admin may cancel', async () => {
  const as = (name: string, held?: Role) => ({
    name,
    environment: 'prod',
    has: (role: Role) => includesRole(held, role),
  });
  hooks.onPlan = async () => {
    const [{ id }] = await listChanges(world.engine, as('viewer', 'viewer'));
    expect(await listChanges(world.engine, as('outsider'))).toEqual([]);
    await expect(cancelChange(world.engine, as('outsider'), id)).rejects.toMatchObject({ kind: 'not_found' });
    await expect(cancelChange(world.engine, as('dev', 'developer'), id)).rejects.toMatchObject({
      kind: 'forbidden',
    });
    await cancelChange(world.engine, as('ann', 'operator'), id);
    hooks.onPlan = async () => {};
  };
  await expect(mark('x', { ...LARGE, actor: as('ann', 'operator') })).rejects.toThrow(/was cancelled/);
  expect(await marks()).toEqual(['', '']);
  expect(
    await world.engine.query("SELECT FROM change WHERE kind = 'marking' UNION ALL SELECT FROM change_batch"),
  ).toEqual([]);
});

test('the sweep removes what a crash left undecided and what ended long ago, but no change under way', async () => {
  await mark('w');
  const { id } = await decidedAndStopped();
  await world.engine.query(
    "INSERT INTO change (kind, actor, created_at, state) VALUES ('marking', 'admin', 0, 'planning')",
  );
  await world.engine.query("UPDATE change SET alive_until = now() - interval '1 hour'");
  await sweepChanges(world.engine);
  expect(await world.engine.query('SELECT id FROM change')).toEqual([{ id }]);
});
