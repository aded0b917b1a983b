import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { plugins } from './bundle.mjs';

/** Bundles a program, and runs it in the repository's root with this process's arguments. */
export async function runTypeScript({ entry, outfile, external }) {
  process.chdir(resolve(import.meta.dirname, '..'));
  await build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    keepNames: true,
    plugins,
    external,
  });
  process.exitCode =
    spawnSync(process.execPath, [outfile, ...process.argv.slice(2)], { stdio: 'inherit' }).status ?? 1;
}
