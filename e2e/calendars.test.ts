import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { daywheel } from './support/command';
import { temporaryFolder } from './support/folders';
import { cleanUp, type Product, startProduct } from './support/product';

let product: Product;

beforeAll(async () => {
  product = await startProduct();
});
afterAll(cleanUp);

const TASKS =
  'timezone: UTC\ntasks:\n  settle: { shell: "echo since ${last_session_date}", schedule: { daily: "18:00", calendar: cn } }';

test('a calendar is imported from a GBK file, edited and followed', async () => {
  const file = join(temporaryFolder(), 'holidays.csv');
  const makeUpDay = Buffer.from('b2b9b0e0', 'hex');
  writeFileSync(file, Buffer.concat([Buffer.from('date,type\n2027/10/1,holiday\n2027/10/9,'), makeUpDay]));

  expect((await product.cli(['calendar', 'import', 'cn', file, '--yes'])).stderr).toContain('not UTF-8');
  await expect(product.push({ 'a.yaml': TASKS })).rejects.toThrow(
    'a.yaml:3: The project has no calendar "cn"',
  );
  await product.run('calendar', 'import', 'cn', file, '--encoding', 'gbk', '--yes');
  await product.push({ 'a.yaml': TASKS });

  await product.run('calendar', 'add', 'cn', '2027-10-04..2027-10-05', '--name', 'Break', '--yes');
  expect(await product.run('calendar', 'remove', 'cn', '2027-10-01', '--dry-run')).toContain(
    'Now working: 2027-10-01',
  );
  await product.run('calendar', 'remove', 'cn', '2027-10-05', '--yes');
  expect(await product.json('calendar', 'show', 'cn')).toEqual([
    { date: '2027-10-01', working: false, name: '' },
    { date: '2027-10-04', working: false, name: 'Break' },
    { date: '2027-10-09', working: true, name: '' },
  ]);
  expect((await product.cli(['calendar', 'delete', 'cn', '--yes'])).stderr).toContain('is followed by 1');

  await product.run('calendar', 'add', 'cn', '2020-01-02', '--yes');
  expect(await product.run('run', 'settle', '--time', '2020-01-03 18:00', '--wait', '--yes')).toContain(
    'since 2020-01-01',
  );
});

test('an unclear column is refused until a flag says what it means, and the preview lists every working day', async () => {
  const rows = Array.from({ length: 12 }, (_, month) => `2050-${month + 1}-03,Audit,No`);
  const file = join(temporaryFolder({ 'a.csv': ['Date,Name,Paid holiday', ...rows].join('\n') }), 'a.csv');
  const refused = await product.cli(['calendar', 'import', 'hr', file, '--yes']);
  expect(refused.status).toBe(1);
  expect(refused.stderr).toContain('--as-working');
  expect(refused.stderr).toContain('a.csv:2: "paid holiday=No" (2050-01-03 Audit, and 11 more)');

  const preview = await product.run(
    'calendar',
    'import',
    'hr',
    file,
    '--as-working',
    'Paid holiday=No',
    '--dry-run',
  );
  expect(preview.match(/Listed as a working day: 2050-\d\d-03 \w{3} Audit/g)).toHaveLength(12);
});

test('without a server, a preview takes a calendar from a file, or says that it has none', async () => {
  const cwd = temporaryFolder({ 'a.yaml': TASKS, 'cn.txt': '2027-10-01\n2027-10-02 working' });
  const preview = ['preview', '.', '--from', '2027-10-01', '--to', '2027-10-04', '--json'];
  const given = await daywheel([...preview, '--calendar', 'cn=cn.txt'], { cwd });
  expect(JSON.parse(given.stdout)).toMatchObject([{ planTime: '2027-10-02T18:00:00+00:00' }]);
  const assumed = await daywheel(preview, { cwd });
  expect(JSON.parse(assumed.stdout)).toMatchObject([{ planTime: '2027-10-01T18:00:00+00:00' }]);
  expect(assumed.stderr).toContain('Monday to Friday stand in');
});
