import { PASSWORD, startPostgres } from './support/databases';
import { startHttpServer } from './support/http-server';
import { useRig } from './support/rig';

const rig = useRig();

test.each([
  ['bizdate=20200101; echo ${bizdate} $bizdate', '20200101 20200101'],
  ['echo ${bizdate}; for bizdate in a b; do echo "${bizdate}"; done', '20230921\na\nb'],
  ['show() { local bizdate=$1; echo ${bizdate}; }; show 1; echo ${bizdate}', '1\n20230921'],
  ["bizdate=${bizdate}; echo '${bizdate}' bizdate=1", '20230921 bizdate=1'],
  ['d=4; echo $[1+2] $[d] $[yyyy-MM-dd, -1d]', '3 4 2023-09-21'],
  ["echo '${'${secret:absent} {{ ds }}'}'", '${secret:absent} {{ ds }}'],
  // These two would be refused at a publish, and may have been stored before.
  ['bizdate=$1; echo ${bizdate}', '20230921'],
  ["echo '{{ ds }} $[yyyymmdd]'", '{{ ds }} $[yyyymmdd]'],
])('%s prints %j', async (shell, printed) => {
  expect((await rig.run({ shell })).log).toBe(`${printed}\n`);
});

test('env extends the PATH of shell and Python tasks, and Python gets dates', async () => {
  const env = { PATH: '${PATH}:/opt/bin', DAY: '$[yyyyMMdd]' };
  const python = 'import os; print(os.environ["PATH"], "$[yyyyMMdd]")';
  for (const code of [{ shell: 'ls >/dev/null; echo $PATH $DAY' }, { python }])
    expect((await rig.run({ ...code, env })).log).toBe(`${process.env.PATH}:/opt/bin 20230922\n`);
});

test('a query gets its dates, and keeps its JSON paths and arrays', async () => {
  const server = await startPostgres();
  try {
    await rig.setConnection('dw', server.settings, PASSWORD);
    const query = `SELECT concat_ws('/', '$[yyyy-MM-dd, -1d]'::date, jsonb_path_query_first('[7]', '$[0]'), ($\${"a"}$$::text[])[1])`;
    expect((await rig.run({ sql: { connection: 'dw', query } })).log).toContain('2023-09-21/7/a');
  } finally {
    await server.close();
  }
});

test('a request gets dates in its address, headers and body', async () => {
  const site = await startHttpServer();
  const date = '$[yyyy-MM-dd HH:mm]';
  await rig.run({ http: { url: `${site.url}/?at=${date}`, headers: { 'x-at': date }, body: { at: date } } });
  site.close();
  const { url, headers, body } = site.received[0]!;
  const at = '2023-09-22 18:00';
  expect([url.searchParams.get('at'), headers['x-at'], body]).toEqual([at, at, `{"at":"${at}"}`]);
});
