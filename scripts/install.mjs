// Installs the workspace's libraries with pnpm, given only Node and npm.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { whenChanged } from './when-changed.mjs';

process.chdir(resolve(import.meta.dirname, '..'));
const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));

// Under `npm install --global` these would send the nested install to the global folder.
const { npm_config_global: _global, npm_config_prefix: _prefix, ...env } = process.env;

await whenChanged({ inputs: ['pnpm-lock.yaml'], output: 'node_modules' }, () => {
  execFileSync('npx', ['--yes', packageManager, 'install', '--frozen-lockfile', '--ignore-scripts'], {
    // The build tools are needed even where NODE_ENV is "production". CI keeps pnpm from asking questions.
    env: { ...env, NODE_ENV: 'development', CI: 'true' },
    stdio: ['ignore', process.stderr, process.stderr],
  });
});
