import { useWorkflows } from './support/workflows';

const { run } = useWorkflows();

const job = `
import digdag, os, sys

def leave(how):
    digdag.env.store({"rows": 7})
    digdag.env.export({"table": "orders"})
    digdag.env.add_subtask({"echo>": "added"})
    exec(how)

def hand_over():
    os.execlp("true", "true")
`;
const files = { 'job.py': job };
const leaving = (how) => run(`+a: {py>: job.leave, how: "${how}"}\n+b: {echo>: "\${rows} rows"}`, { files });

test.each(['sys.exit(0)', 'sys.exit()'])('what py> stores and adds survives %s', async (how) => {
  expect(await leaving(how)).toMatchObject({ state: 'succeeded', lines: ['added', '7 rows'] });
});

test.each([
  ['sys.exit(3)', 'status 3'],
  ["sys.exit('no rows')", 'status 1'],
  ['os._exit(0)', 'before it handed over'],
])('py> that stores and ends with %s fails', async (how, cause) => {
  expect(await leaving(how)).toMatchObject({ state: 'failed', message: expect.stringContaining(cause) });
});

test('py> that has stored nothing may become another program', async () => {
  expect((await run('+a: {py>: job.hand_over}', { files })).state).toBe('succeeded');
});

test("py> does not run Python's own module in place of the project's", async () => {
  const { message } = await run('+a: {py>: tokenize.main}', { files: { 'tokenize.py': 'def main(): pass' } });
  expect(message).toContain('Rename yours');
});

test("keys that JavaScript's objects also have reach the server and the next step", async () => {
  const how = "digdag.env.store({'car': {'constructor': 'Lotus', 'toJSON': 'no'}})";
  const text = `+a: {py>: job.leave, how: "${how}"}\n+b: {echo>: "\${car.constructor} \${car.toJSON}"}`;
  expect(await run(text, { files })).toMatchObject({ state: 'succeeded', lines: ['added', 'Lotus no'] });
});

test('a value that is nested too deeply fails its own step, and the worker goes on', async () => {
  const how =
    "import json; sys.setrecursionlimit(9000); digdag.env.store({'x': json.loads('[' * 1400 + ']' * 1400)})";
  expect(await leaving(how)).toMatchObject({
    state: 'failed',
    message: expect.stringContaining('500 levels'),
  });
  expect((await leaving('pass')).state).toBe('succeeded');
});
