import { withValue } from '../src/features/develop/setting-path';
import { withFiring } from '../src/features/schedule/firing';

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

test('a new time replaces the old form, and keeps the dates and the skipping', () => {
  const spec = { daily: '07:00:00', end: '2030-01-01', skip_on_overtime: true };
  expect(withFiring(spec, { cron: '0 8 * * *' })).toStrictEqual({
    cron: '0 8 * * *',
    end: '2030-01-01',
    skip_on_overtime: true,
  });
});
