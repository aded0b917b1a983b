import { type Browser, chromium } from 'playwright-core';
import { findChromium, findHeadlessShell } from './find-chromium';

const ARGS = ['--disable-gpu', '--disable-quic'];

/** For tests. A page lives for seconds, in which V8's optimising compilers cost more than they save. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: findHeadlessShell() ?? findChromium(),
    args: [...ARGS, '--js-flags=--no-maglev --no-turbofan'],
  });
}

/** For benchmarks, which must time what users have. */
export function launchFullBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: ARGS });
}
