import type { Page } from 'playwright-core';
import { expectAccessible } from './support/console';
import { button, confirm, useConsole } from './support/console-suite';
import { temporaryFolder } from './support/folders';

const suite = useConsole({ 'tasks.yaml': "tasks:\n  quotes: { shell: ls, schedule: { daily: '07:00' } }" });
const CALENDAR = '/projects/:project/calendars/:calendar';
const PAID = 'Date,Name,Paid holiday\n1-Jan-50,New Year,Yes\n8-Jan-50,Stocktaking,No\n15-Jan-50,Audit,No';

function upload(page: Page, text: string) {
  return page
    .locator('input[type=file]')
    .setInputFiles({ name: 'a.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });
}

test('a form that no single cron can say is published, pulled, pushed and reopened as it was filled in', async () => {
  const page = await suite.open('develop/quotes');
  const fields = { 'Every (minutes)': '45', From: '09:30', Until: '12:00' };
  await page.getByLabel('Repeat').click();
  await page.getByTitle('Every few minutes').click();
  for (const [label, value] of Object.entries(fields))
    await page.getByLabel(label, { exact: true }).fill(value);
  await page.getByLabel('Days', { exact: true }).click();
  await page.getByTitle('Days of the week').click();
  await page.getByRole('checkbox', { name: 'Fri' }).check();
  await page.getByText('Every 45 minutes from 09:30 to 12:00, on Mon, Fri').waitFor();
  expect(await page.locator('code', { hasText: 'mon,fri' }).allInnerTexts()).toEqual([
    '30 9 * * mon,fri',
    '15 10 * * mon,fri',
    '0,45 11 * * mon,fri',
  ]);
  await page.getByText('Cron', { exact: true }).click();
  await page.getByText('No single cron says this schedule').waitFor();
  await button(page, 'Publish').click();
  await confirm(page, 'Publish v2');

  const folder = temporaryFolder();
  await suite.product.run('pull', folder);
  await suite.product.run('push', folder, '--yes');
  const slots = await suite.product.json('preview', folder, '--from', '2050-01-03', '--to', '2050-01-06');
  expect(slots.map(({ planTime }) => planTime.slice(8, 16))).toEqual([
    '03T09:30',
    '03T10:15',
    '03T11:00',
    '03T11:45',
  ]);

  await page.goto('/projects/default/develop/quotes');
  for (const [label, value] of Object.entries(fields))
    expect(await page.getByLabel(label, { exact: true }).inputValue()).toBe(value);
  expect(await page.getByRole('checkbox', { name: 'Fri' }).isChecked()).toBe(true);

  await page.getByText('Cron', { exact: true }).click();
  await page.getByLabel('Cron expression').fill('0 0 9 ? * 2-6');
  await page.getByText('Write "0 0 9 ? * mon-fri"').waitFor();
  await button(page, 'Publish').click();
  await page.getByRole('dialog').getByText('Write "0 0 9 ? * mon-fri"').waitFor();
});

test("an import asks about an unclear column, outlives Close and a colleague's save, and lists its working days", async () => {
  const params = { project: 'default', calendar: 'bank' };
  const save = (...dates: string[]) =>
    suite.api.call(`PUT ${CALENDAR}`, {
      params,
      body: { days: dates.map((date) => ({ date, working: false })) },
    });
  await save('2050-12-26');
  const page = await suite.open('settings');
  await page.getByRole('link', { name: 'Calendars' }).click();
  await button(page, 'Edit').click();
  await upload(page, PAID);
  await page.getByText('(2050-01-08 Stocktaking, and 1 more)').waitFor();
  expect(await button(page, 'Preview and save').isDisabled()).toBe(true);
  await expectAccessible(page);
  await page.getByRole('radio', { name: 'Working day' }).check();
  await button(page, 'Add the dates').click();
  await page.getByText('Read 3 dates.').waitFor();

  await button(page, 'Close').click();
  await confirm(page, 'Keep editing');
  await page.evaluate('history.back()');
  await confirm(page, 'Keep editing');
  await save('2050-12-26', '2050-12-27');
  await button(page, 'Preview and save').click();
  const listed = await page.getByRole('row', { name: 'Listed as working days' }).innerText();
  expect(listed).toMatch(/2050-01-08 Sat Stocktaking\s+2050-01-15 Sat Audit/);
  await confirm(page, 'Save');
  const { days } = await suite.api.call(`GET ${CALENDAR}`, { params });
  expect(days.map(({ date, working }) => `${date.slice(5)}${working ? ' work' : ''}`)).toEqual([
    '01-01',
    '01-08 work',
    '01-15 work',
    '12-26',
    '12-27',
  ]);
});

test('a new calendar whose save had no answer can be edited further, and saved', async () => {
  const page = await suite.open('settings/calendars');
  await page
    .getByRole('button', { name: /calendar/i })
    .first()
    .click();
  await page.getByLabel('Name', { exact: true }).fill('plant');
  await upload(page, '2050-05-02,Retooling\n2050-05-03,Stocktaking');
  await page.getByText('Read 2 dates.').waitFor();
  await button(page, 'Preview and save').click();
  await page.getByRole('row', { name: '2050-05-02, 2050-05-03' }).waitFor();
  await page.route('**/calendars/plant', async (route) =>
    route.fulfill({ response: await route.fetch(), body: '{' }),
  );
  await button(page, 'Save').click();
  await page.getByText(/JSON/).waitFor();
  await page.unroute('**/calendars/plant');
  await confirm(page, 'Cancel');

  await button(page, 'Remove 2050-05-03').click();
  await button(page, 'Preview and save').click();
  await confirm(page, 'Save');
  const params = { project: 'default', calendar: 'plant' };
  expect((await suite.api.call(`GET ${CALENDAR}`, { params })).days).toMatchObject([{ date: '2050-05-02' }]);
});
