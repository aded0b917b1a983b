import { execFileSync } from 'node:child_process';
import { buildSync } from 'esbuild';

// A process reads its zone once, and jest's sandbox cannot change it, so each zone gets a process.
const PROGRAM = `
  import { previewSlots } from '../../src/preview/slots';
  import { tryDate } from '../../src/parameters/date-expression';
  import { parseTime } from '../../src/time/zone';
  import cases from '../fixtures/slots.json';
  for (const { schedule, timezone, from, to } of cases) {
    const start = parseTime(from.slice(0, 19), timezone);
    const definition = { schedule, depends_on: [{ task: 'up', offset: '-1d' }] };
    const tasks = [{ name: 'down', definition }, { name: 'up', definition: { schedule: { cron: '0 */6 * * *' } } }];
    const end = Math.min(Date.parse(to), start + 40 * 86400000);
    console.log(JSON.stringify(previewSlots({ tasks, defaultZone: timezone }, start, end)));
    console.log(["yyyy-MM-dd HH:mm, -1mon, +2h", "last_day_of_week('yyyyMMdd')"].map((it) => tryDate(it, start, timezone)).join(' '));
  }`;

test("slots, matches and parameters do not depend on the server's own zone", () => {
  const stdin = { contents: PROGRAM, resolveDir: __dirname };
  const [{ text }] = buildSync({ stdin, bundle: true, write: false, platform: 'node' }).outputFiles;
  const [utc, ...others] = ['UTC', 'America/Sao_Paulo', 'Pacific/Kiritimati'].map((TZ) =>
    execFileSync(process.execPath, { input: text, env: { TZ }, encoding: 'utf8' }),
  );
  expect(utc).toContain('"planTime":"2018-11-04T01:15:00-02:00"');
  expect(others).toEqual([utc, utc]);
});
