import type { CheckResult } from '@daywheel/core/checks/result';
import { msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { checkHistory } from '../src/features/checks/history';
import { previousMeasures, recordChecks } from '../src/features/checks/record';
import { openAlerts } from './support/alerts';
import { causesOn } from './support/attention';
import { daily, operate } from './support/operator';
import { useWorlds, type World } from './support/world';

const start = useWorlds();
const CHECKS = [{ connection: 'w', name: 'rows', query: 'SELECT 1', expect: 'within 20% of previous' }];

async function published() {
  const world = await start('2027-03-01 00:00');
  await world.publish({
    load: { ...daily('01:00'), checks: CHECKS, rerun: { times: 3 } },
    report: daily('01:00', 'load'),
  });
  return world;
}

/** Runs `load` as a worker would, and gives the previous measure that it was told. */
async function measure(
  world: World,
  value: string,
  outcome: CheckResult['outcome'],
  severity: CheckResult['severity'] = 'error',
) {
  const claim = (await world.claim()).find(({ task }) => task === 'load')!;
  const [previous] = await previousMeasures(world.engine, claim.instanceId, ['rows']);
  const message =
    outcome === 'passed' ? null : serializeMessage(msg('check_measured', { value, expected: 'more' }));
  const results = [{ name: 'rows', severity, outcome, value, expected: 'more', message, offending: null }];
  // As after a lost answer.
  for (let times = 0; times < 2; times++) await recordChecks(world.engine, claim, results);
  await world.finish([claim], outcome === 'failed' && severity === 'error' ? 'check' : null);
  return previous?.value;
}

test('a failed check is not rerun automatically, blocks the downstream, alerts and needs attention', async () => {
  const world = await published();
  await world.at('2027-03-01 01:00');
  await measure(world, '5', 'failed');
  expect([await world.states('load'), await world.states('report')]).toEqual([
    ['03-01 01:00 failed check'],
    ['03-01 01:00 waiting'],
  ]);
  expect(await causesOn(world, '2027-03-01')).toMatchObject([
    { kind: 'failed', reason: 'check', blocks: { instances: 1 } },
  ]);
  expect(await openAlerts(world)).toMatchObject([
    { kind: 'failure', text: expect.stringMatching(/failed a check/) },
  ]);
});

test('the previous measure is that of the latest earlier success, and the history keeps every result', async () => {
  const world = await published();
  const onDay = async (day: number, value: string, outcome: 'passed' | 'failed') => {
    await world.at(`2027-03-0${day} 01:00`);
    return measure(world, value, outcome);
  };
  expect(await onDay(1, '100', 'passed')).toBeUndefined();
  expect(await onDay(2, '5', 'failed')).toBe('100');
  expect(await onDay(3, '500', 'failed')).toBe('100');
  await operate(world, 'mark-success', await world.instance('load', '03-03 01:00'));
  expect(await onDay(4, '510', 'passed')).toBe('500');
  await operate(world, 'rerun', await world.instance('load', '03-02 01:00'));
  expect(await measure(world, '101', 'passed')).toBe('100');

  const [{ results }] = await checkHistory(world.engine, await world.taskId('load'), { limit: 4 });
  expect(results.map(({ planTime, attempt, value }) => `${planTime} ${attempt} ${value}`)).toEqual([
    '2027-03-02T01:00:00+08:00 1 5',
    '2027-03-02T01:00:00+08:00 2 101',
    '2027-03-03T01:00:00+08:00 1 500',
    '2027-03-04T01:00:00+08:00 1 510',
  ]);
  expect(results.map(({ isOfEarlierRun }) => isOfEarlierRun)).toEqual([true, false, false, false]);
});

test('a warning alerts and blocks nothing, until a run that is no older has none', async () => {
  const world = await published();
  await world.at('2027-03-01 01:00');
  await measure(world, '100', 'passed', 'warn');
  await world.at('2027-03-02 01:00');
  await measure(world, '5', 'failed', 'warn');
  expect(await world.drain()).toEqual(['report 03-02 01:00']);
  const warning = {
    kind: 'check',
    instances: 1,
    blocked: null,
    facts: { message: 'The check "rows" failed: It measured 5, and expects more.' },
  };
  expect(await openAlerts(world)).toMatchObject([warning]);
  await operate(world, 'rerun', await world.instance('load', '03-01 01:00'));
  await measure(world, '100', 'passed', 'warn');
  expect(await openAlerts(world)).toMatchObject([warning]);
  await world.at('2027-03-03 01:00');
  await measure(world, '5', 'passed', 'warn');
  expect(await openAlerts(world)).toEqual([]);
});
