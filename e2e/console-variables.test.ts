import { expectAccessible, expectText } from './support/console';
import { button, confirm, useConsole } from './support/console-suite';

const suite = useConsole({ 'tasks.yaml': 'tasks: {load: {shell: "echo ${var:schema}.orders"}}' });

test('a variable is set, used, changed and removed, from the console and from the command line', async () => {
  const { product } = suite;
  const page = await suite.open('settings/variables');
  await button(page, 'Add a variable').click();
  await page.getByLabel('Name').fill('my schema');
  await expectText(page, 'does not start with a digit');
  await page.getByLabel('Name').fill('schema');
  await page.getByLabel('Value').fill('staging');
  await confirm(page, 'Save');
  const { id } = await product.runTask('load');
  expect(await product.run('variable', 'set', 'schema', 'mart')).toContain('from "staging"');
  expect(await product.run('instance', 'show', `${id}`)).toMatch(/schema +staging +1 +mart/);
  expect(await product.run('variable', 'history', 'schema')).toMatch(/staging +mart\n.*\(not set\) +staging/);

  await page.goto('/projects/default/develop/load');
  await page.getByRole('textbox', { name: 'Code' }).fill('echo ${var:missing} ');
  await page.locator('.cm-lintRange-warning').waitFor();
  await page.keyboard.type('${sch');
  await page.getByRole('option', { name: /var:schema/ }).click();
  await expectText(page, 'echo ${var:missing} ${var:schema}');
  await page.close({ runBeforeUnload: false });

  const run = await suite.open(`instances/${id}?tab=variables`);
  await expectText(run.getByRole('region', { name: 'Attempt 1' }), 'staging');
  await run.getByRole('link', { name: 'schema' }).click();
  await expectText(run, 'History of schema');
  await button(run, 'Remove').click();
  await run.getByRole('dialog').getByRole('link', { name: 'load' }).waitFor();
  await expectAccessible(run);
  await confirm(run, 'Remove');
  await expectText(run, 'No variables yet');
});
