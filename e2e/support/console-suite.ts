import { ApiClient } from '@daywheel/core/api/client';
import type { Browser, Locator, Page } from 'playwright-core';
import { launchBrowser } from './browser';
import { type ConsoleOptions, expectNoBrowserErrors, signedInPage } from './console';
import { cleanUp, type Product, startProduct } from './product';

export interface ConsoleSuite {
  product: Product;
  api: ApiClient;
  /** A signed-in page at a path in the default project. */
  open(path: string, options?: ConsoleOptions): Promise<Page>;
}

/** One product with these files pushed, and one browser, for all the tests of a file. */
export function useConsole(files: Record<string, string>): ConsoleSuite {
  let browser: Browser;
  const suite = {
    async open(path, options) {
      const page = await signedInPage(browser, suite.product, options);
      await page.goto(`/projects/default/${path}`);
      return page;
    },
  } as ConsoleSuite;

  beforeAll(async () => {
    [suite.product, browser] = await Promise.all([startProduct({ env: { TZ: 'UTC' } }), launchBrowser()]);
    suite.api = new ApiClient({ baseUrl: suite.product.url, token: suite.product.token, transport: fetch });
    await suite.product.push(files);
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expectNoBrowserErrors();
  });
  afterAll(async () => {
    await browser?.close();
    await cleanUp();
  });
  return suite;
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole('button', { name, exact: true });
}

/** Presses a button of a dialog, and waits for that dialog to close. */
export async function confirm(page: Page, name: string): Promise<void> {
  await button(page.getByRole('dialog'), name).click();
  // By its text, because a spinner changes its name while the request is under way.
  await page
    .getByRole('dialog')
    .getByRole('button')
    .getByText(name, { exact: true })
    .waitFor({ state: 'hidden' });
}
