import { createLogger } from '../src/processes/logger';

test('a logged error keeps its cause, and loses what a driver hung on it', () => {
  const lines: string[] = [];
  const err = Object.assign(new Error('query failed', { cause: new Error('disk full') }), {
    code: '53100',
    parameters: ['hunter2'],
    client: { password: 'hunter2' },
  });
  createLogger('info', { write: (line) => lines.push(line) }).error({ err, duty: 'timers' }, 'it failed');
  expect(JSON.parse(lines[0])).toMatchObject({
    level: 'error',
    msg: 'it failed',
    duty: 'timers',
    err: { message: 'query failed: disk full', code: '53100' },
  });
  expect(lines[0]).not.toContain('hunter2');
});
