// Builds dist/. With `node` or `console` as its argument, builds that part alone.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { bundle } from './bundle.mjs';
import { compress } from './compress.mjs';
import { whenChanged } from './when-changed.mjs';

const shared = ['package.json', 'pnpm-lock.yaml', 'scripts', 'packages/core/src'];

const parts = {
  node: {
    inputs: [
      'apps/cli',
      'apps/server',
      'apps/worker',
      ...readdirSync('packages').map((name) => `packages/${name}`),
    ].map((path) => `${path}/src`),
    build: bundle,
  },
  console: {
    inputs: ['apps/console'],
    build: (output) => {
      execFileSync(
        'node_modules/.bin/vite',
        ['build', '--outDir', output, '--emptyOutDir', '--logLevel', 'error'],
        {
          cwd: 'apps/console',
          stdio: 'inherit',
        },
      );
      return compress(output);
    },
  },
};

process.chdir(resolve(import.meta.dirname, '..'));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
for (const name of wanted) {
  const output = resolve('dist', name);
  await whenChanged({ inputs: [...shared, ...parts[name].inputs], output }, async () => {
    console.error(`Building dist/${name}`);
    await parts[name].build(output);
  });
}
