// Runs bench/main.ts. Arguments choose workloads.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { plugins } from './bundle.mjs';

process.chdir(resolve(import.meta.dirname, '..'));
// Two folders deep, like e2e/support, which finds the checkout from its own place.
const outfile = '.cache/bench/main.cjs';
await build({
  entryPoints: ['bench/main.ts'],
  outfile,
  bundle: true,
  platform: 'node',
  keepNames: true,
  plugins,
  external: ['playwright-core'],
});
process.exitCode =
  spawnSync(process.execPath, [outfile, ...process.argv.slice(2)], { stdio: 'inherit' }).status ?? 1;
