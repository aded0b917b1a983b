import { formOfSchedule } from '@daywheel/core/schedule/cron-form';
import { withValue } from '../src/features/develop/setting-path';
import { specOfForm, withFiring } from '../src/features/schedule/short-form';

test('changing one setting keeps every other, and leaves the original alone', () => {
  const task = { shell: 'true', depends_on: [{ task: 'a', match: 'nearest' }, { output: 'b' }] };

  expect(withValue(task, ['depends_on', 0, 'offset'], '-1d')).toEqual({
    shell: 'true',
    depends_on: [{ task: 'a', match: 'nearest', offset: '-1d' }, { output: 'b' }],
  });
  expect(task.depends_on[0]).toEqual({ task: 'a', match: 'nearest' });
});

test("clearing a map's last setting removes the map", () => {
  expect(withValue({ shell: 'true', sla: { time: '09:00' } }, ['sla', 'time'], undefined)).toStrictEqual({
    shell: 'true',
  });
});

test.each([
  { daily: '07:00:00' },
  { hourly: '05:30' },
  { weekly: 'Sun,07:00:00' },
  { monthly: 'L,23:00:00' },
  { cron: '0 7 * * 1,3' },
  { cron: '0 */2 * * *' },
  { cron: '*/15 9-17 * * *' },
])('the form writes %j back as it was, and so keeps its session times', (spec) => {
  expect(specOfForm(formOfSchedule(spec)!)).toEqual(spec);
});

test('a new time replaces the old form, and keeps the dates and the skipping', () => {
  const spec = { daily: '07:00:00', end: '2030-01-01', skip_on_overtime: true };
  expect(withFiring(spec, { cron: '0 8 * * *' })).toStrictEqual({
    cron: '0 8 * * *',
    end: '2030-01-01',
    skip_on_overtime: true,
  });
});
