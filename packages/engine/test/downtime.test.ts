import { discountDowntime } from '../src/scheduling/scheduler/downtime';
import { daily, operate } from './support/operator';
import { useWorlds, type World } from './support/world';

const start = useWorlds();

/** A server runs at 02:00, when `down` has waited for one of its three hours, and then none until `back`. */
async function stopAtTwo(): Promise<World> {
  const world = await start('2027-03-01 00:00');
  await world.publish({ up: daily('01:00'), down: { ...daily('01:00', 'up'), wait_timeout: '3h' } });
  await world.at('2027-03-01 02:00');
  await discountDowntime(world.engine);
  return world;
}

test('time in which no server ran does not count towards wait_timeout, and the rest does', async () => {
  const world = await stopAtTwo();
  const stateAt = async (time: string) => {
    // As the running server would have noted by then.
    await world.engine.query('UPDATE installation SET alive_at = $1', [
      Date.parse(`2027-03-08T${time}+08:00`),
    ]);
    await world.at(`2027-03-08 ${time}`);
    return (await world.states('down'))[0];
  };
  world.clock.set('2027-03-08T10:00+08:00');
  await discountDowntime(world.engine);
  expect(await stateAt('11:59')).toBe('03-01 01:00 waiting');
  expect(await stateAt('12:00')).toBe('03-01 01:00 failed wait_timeout');
});

test('an upstream that ends while no server runs releases a downstream that is past its wait_timeout', async () => {
  const world = await stopAtTwo();
  await world.claim();
  world.clock.set('2027-03-08T10:00+08:00');
  await world.finish('up');
  expect(await world.drain()).toEqual(['down 03-01 01:00']);
});

test('an instance with rerun mode never that gave up waiting can have its one run, and no second', async () => {
  const world = await start('2027-03-01 00:00');
  await world.publish({
    up: daily('01:00'),
    pay: { ...daily('01:00', 'up'), wait_timeout: '1h', rerun: { mode: 'never' } },
  });
  await world.at('2027-03-01 01:00');
  await world.drain(['up']);
  await world.at('2027-03-01 03:00');
  await operate(world, 'rerun', await world.instance('up', '03-01 01:00'), { reviveTimedOut: true });
  expect(await world.drain(['pay'])).toEqual(['up 03-01 01:00', 'pay 03-01 01:00']);
  await expect(operate(world, 'rerun', await world.instance('pay', '03-01 01:00'))).rejects.toThrow(/never/);
});
