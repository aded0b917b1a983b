import AxeBuilder from '@axe-core/playwright';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import type { Product } from './product';

/** Chromium logs every error status. These are answers that the console asks for and shows. */
const EXPECTED_STATUS = /the server responded with a status of (400|401|409|412)/;

const faults: string[] = [];

export interface ConsoleOptions extends BrowserContextOptions {
  /** `admin` by default. */
  user?: { name: string; password: string };
}

/** A page that is not signed in. Whatever goes wrong in it fails `expectNoBrowserErrors`. */
export async function newPage(
  browser: Browser,
  product: Product,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const context = await browser.newContext({
    baseURL: product.url,
    locale: 'en-US',
    viewport: { width: 1440, height: 900 },
    reducedMotion: 'reduce',
    ...options,
  });
  context.setDefaultTimeout(20_000);
  context.on('weberror', (error) => faults.push(String(error.error())));
  context.on('console', (message) => {
    if (message.type() === 'error' && !EXPECTED_STATUS.test(message.text())) {
      faults.push(`${message.text()} (${message.location().url})`);
    }
  });
  context.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(product.url).origin)
      faults.push(`Asked another host: ${request.url()}`);
  });
  return context.newPage();
}

/** A blank page that is signed in. `page.goto` takes a path. */
export async function signedInPage(
  browser: Browser,
  product: Product,
  { user = { name: 'admin', password: product.password }, ...options }: ConsoleOptions = {},
): Promise<Page> {
  const page = await newPage(browser, product, options);
  await page.request.post('/api/v1/session', { data: user, failOnStatusCode: true });
  return page;
}

/** Forgets the errors so far that a test has caused on purpose. */
export function excuseBrowserErrors(pattern: RegExp): void {
  faults.push(...faults.splice(0).filter((fault) => !pattern.test(fault)));
}

/** For `afterEach`. */
export function expectNoBrowserErrors(): void {
  expect(faults.splice(0)).toEqual([]);
}

export async function expectAccessible(page: Page): Promise<void> {
  // Colours that are fading in have too little contrast.
  await page.evaluate('Promise.allSettled(document.getAnimations().map((each) => each.finished))');
  const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ['violations'] }).analyze();
  const findings = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  expect(findings).toEqual([]);
}

/** Waits for the preview of the operation that is open, to show this text; then carries it out. */
export async function confirmOperation(page: Page, name: string, previewed: string | RegExp): Promise<void> {
  const dialog = page.getByRole('dialog');
  await dialog.getByText(previewed).waitFor();
  await dialog.getByRole('button', { name, exact: true }).click();
  await dialog.waitFor({ state: 'detached' });
}

/** Waits until the text is on screen there. */
export async function expectText(within: Page | Locator, text: string | RegExp): Promise<void> {
  await within.getByText(text).first().waitFor();
}
