import { type Browser, chromium } from 'playwright-core';
import { findChromium } from './find-chromium';

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
}
