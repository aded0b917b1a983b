import type { ProblemDetails } from '@daywheel/core/api/client';
import { eventually } from '../packages/engine/test/support/engine';
import { useReceivers } from '../packages/engine/test/support/receiver';
import { expectText } from './support/console';
import { button, confirm, useConsole } from './support/console-suite';
import { temporaryFolder } from './support/folders';

const suite = useConsole({
  'tasks.yaml': 'tasks: { slow: { shell: sleep 60, timeout: 1s }, train: { shell: "true", pool: gpu } }',
});
const newReceiver = useReceivers();

const CHINESE = { env: { LC_ALL: 'zh_CN.UTF-8' } };
const TIMED_OUT = {
  en: 'The attempt ran longer than its timeout of 1s.',
  zh: '本次执行超过了超时时间 1s。',
};

async function refusal(path: string, language: string, body?: object): Promise<ProblemDetails> {
  const response = await fetch(`${suite.product.url}/api/v1/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: {
      authorization: `Bearer ${suite.product.token}`,
      'accept-language': language,
      'content-type': 'application/json',
    },
    body: JSON.stringify(body),
  });
  return (await response.json()) as ProblemDetails;
}

test.each([
  ['', 'There is no instance 999.'],
  ['fr, de;q=0.5', 'There is no instance 999.'],
  ['zh-CN;q=0.3, en-GB', 'There is no instance 999.'],
  ['zh-CN,zh;q=0.9,en;q=0.8', '没有实例 999。'],
  ['fr, zh;q=0.5', '没有实例 999。'],
])('an error has the same code, in the language that "%s" asks for', async (language, detail) => {
  expect(await refusal('instances/999', language)).toMatchObject({ code: 'no_such_instance', detail });
});

test("each problem of a request has a code and a Chinese text, also if it is zod's own", async () => {
  const { problems } = await refusal('users', 'zh-CN', { name: '-', password: 'x', siteAdmin: 3 });
  expect(problems.map(({ code }) => code).sort()).toEqual([
    'invalid_type',
    'invalid_user_name',
    'password_short',
  ]);
  for (const { message } of problems) expect(message).toMatch(/^\w+：\p{Script=Han}/u);
});

test("the command line follows the locale, in its own words and in the server's", async () => {
  const { product } = suite;
  const folder = temporaryFolder({ 'a.yaml': 'tasks:\n  a:\n    shell: x\n    timeot: 1h\n' });
  expect((await product.cli(['validate', folder], CHINESE)).stderr).toMatch(
    /a\.yaml:4: .*是否想写“timeout”？/,
  );
  expect((await product.cli(['validate', folder])).stderr).toMatch(/a\.yaml:4: .*Did you mean "timeout"\?/);

  const [{ id }] = await product.json<{ id: number }>('run', 'train');
  const why = await product.cli(['why', `${id}`], CHINESE);
  expect(why.stdout).toMatch(/资源组“gpu”没有执行节点。\n +解决办法: daywheel worker --pool gpu/);
  const refused = await product.cli(['instance', 'resume', `${id}`], CHINESE);
  expect(refused).toMatchObject({ status: 1, stderr: `实例 ${id}：未处于暂停状态。\n` });
  expect((await product.cli(['tasks'], CHINESE)).stdout).toMatch(/^任务 +状态/);
});

test('one failure reaches each channel and each reader in their own language', async () => {
  const { product } = suite;
  const [english, chinese] = [await newReceiver(), await newReceiver()];
  const set = ['channel', 'set', '--type', 'webhook'];
  await product.cli([...set, 'en', '--url-stdin'], { input: english.url });
  await product.cli([...set, 'zh', '--url-stdin', '--language', 'zh-cn'], { input: chinese.url });
  // Setting it again keeps its language.
  await product.run(...set, 'zh');

  const { id } = await product.runTask('slow');
  await eventually(() => {
    expect(english.bodies()).toContainEqual(alerted(/slow at .* ran past its timeout$/, TIMED_OUT.en));
    expect(chinese.bodies()).toContainEqual(alerted(/slow（.*）运行超时$/, TIMED_OUT.zh));
  });

  const page = await suite.open(`instances/${id}`);
  await expectText(page, TIMED_OUT.en);
  await button(page, '中文').click();
  await expectText(page, '该实例运行超时。');
  await expectText(page, TIMED_OUT.zh);
});

function alerted(title: RegExp, message: string): unknown {
  const alert = expect.objectContaining({ facts: expect.objectContaining({ message }) });
  return expect.objectContaining({
    title: expect.stringMatching(title),
    notices: [expect.objectContaining({ alert })],
  });
}

test('a channel that is added in the Chinese console speaks Chinese, and a refusal there is Chinese', async () => {
  const receiver = await newReceiver();
  const page = await suite.open('settings/channels', { locale: 'zh-CN' });
  await page.getByRole('button', { name: '添加渠道' }).first().click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('名称').fill('值班');
  await dialog.getByLabel('URL').fill('ftp://example');
  await button(dialog, '保存').click();
  await dialog.getByText('请填写 http 或 https 地址', { exact: true }).waitFor();

  await dialog.getByLabel('URL').fill(receiver.url);
  await confirm(page, '保存');
  await suite.product.run('channel', 'test', '值班');
  expect(receiver.titles()).toContain('这是一条测试消息');
});
