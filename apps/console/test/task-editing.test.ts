import { withValue } from '../src/features/develop/setting-path';
import { editableForm, specOfForm, withFiring } from '../src/features/schedule/short-form';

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
  { hourly: '59:30' },
  { weekly: 'Sun,07:00:00' },
  { monthly: 'L,23:00:00' },
  { cron: '0 7 * * 1,3' },
  { cron: '0 */2 * * *' },
  { cron: '*/15 9-17 * * *' },
])('the form writes %j back as it was, and so keeps its session times', (spec) => {
  expect(specOfForm(editableForm(spec)!)).toEqual(spec);
});

test('moving an hourly task to a later minute keeps its last hour', () => {
  const { days, times } = editableForm({ hourly: '05:00' })!;
  expect(specOfForm({ days, times: { ...times, from: '00:50' } as typeof times })).toEqual({
    hourly: '50:00',
  });
});

test('a new time replaces the old form, and keeps the dates and the skipping', () => {
  const spec = { daily: '07:00:00', end: '2030-01-01', skip_on_overtime: true };
  expect(withFiring(spec, { cron: '0 8 * * *' })).toStrictEqual({
    cron: '0 8 * * *',
    end: '2030-01-01',
    skip_on_overtime: true,
  });
});
