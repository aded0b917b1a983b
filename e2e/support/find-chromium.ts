import { existsSync } from 'node:fs';
import { findProgram } from '@daywheel/cli/launcher/programs';

const ON_MACOS = ['Chromium', 'Google Chrome'].map(
  (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
);

export function findChromium(): string | undefined {
  return (
    process.env.CHROMIUM_PATH ??
    findProgram('chromium', 'google-chrome', 'chromium-browser') ??
    ON_MACOS.find(existsSync)
  );
}

/** Chromium without its windows, which takes a fifth less work for the same tests. */
export function findHeadlessShell(): string | undefined {
  return process.env.CHROMIUM_PATH ?? findProgram('chromium-headless-shell');
}
