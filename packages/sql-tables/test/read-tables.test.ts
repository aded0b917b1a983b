import { readFileSync } from 'node:fs';
import { readTables } from '../src/read-tables';
import { MAX_SCRIPT_LENGTH, type SqlScript } from '../src/script';
import { summaryOf } from './support/cases';

const postgres = (text: string): SqlScript => ({ dialect: 'postgres', schema: 's', text });
const wide = (columns: number): SqlScript => postgres(`select ${'n + 1, '.repeat(columns)} 1 from a`);
const parsers = (): string[] =>
  readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8')
    .split(' ')
    .filter((id) => id && readFileSync(`/proc/${id}/cmdline`, 'utf8').includes('sql-tables.mjs'));

test('a script that is too much for the parser costs the others nothing', async () => {
  const deep = `select ${'(select '.repeat(50_000)}1${')'.repeat(50_000)}`;
  const doubling = Object.fromEntries(
    Array.from({ length: 40 }, (_, n) => [`v${n}`, `${'x'.repeat(1000)}\${v${n + 1}}\${v${n + 1}}`]),
  );
  const results = await readTables([
    postgres(deep),
    postgres('table a'),
    { dialect: 'mysql', text: deep },
    postgres(' '.repeat(MAX_SCRIPT_LENGTH + 1)),
    { ...postgres('${v0}'), variables: doubling },
    postgres('table b'),
  ]);
  const tooLarge = '-> ? too_large';
  expect(results.map(summaryOf)).toEqual([tooLarge, 's.a ->', tooLarge, tooLarge, tooLarge, 's.b ->']);
});

test('a script is given up when its time is over', async () => {
  expect(await readTables([wide(200_000)], { timeLimitMs: 1 })).toMatchObject([
    { unknown: { cause: 'too_slow' } },
  ]);
});

test('a small call passes large ones, which can be stopped, and no process is left', async () => {
  const stop = new AbortController();
  const large = [1, 2].map(() => readTables(Array<SqlScript>(100_000).fill(wide(500)), stop));
  expect((await readTables([postgres('table b')])).map(summaryOf)).toEqual(['s.b ->']);
  expect(parsers().length).toBeGreaterThan(0);
  expect(parsers().length).toBeLessThanOrEqual(3);

  stop.abort();
  expect(await Promise.allSettled(large)).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }]);
  expect(parsers()).toEqual([]);
});
