const { availableParallelism } = require('node:os');
const swcOptions = require('./scripts/swc-options');

// These ship as ES modules only, and jest runs CommonJS.
const esmOnly = [
  'ansi-regex',
  'birpc',
  'get-east-asian-width',
  'serialize-error',
  'non-error',
  'tinyqueue',
  '@nestjs/',
  'path-to-regexp',
  'content-disposition',
  'cookie',
  'openid-client',
  'oauth4webapi',
  'jose',
  'oidc-provider',
];

module.exports = {
  testMatch: ['**/*.test.ts'],
  modulePathIgnorePatterns: ['<rootDir>/dist'],
  transform: {
    'moment\\.min\\.js$': '<rootDir>/scripts/jest-text.js',
    '\\.(ts|m?js)$': ['@swc/jest', swcOptions],
  },
  transformIgnorePatterns: [`/node_modules/(?!\\.pnpm/|moment/min/|${esmOnly.join('|')})`],
  globalSetup: './e2e/support/global-setup.ts',
  globalTeardown: './e2e/support/global-teardown.ts',
  // Many tests wait on processes and stores, so it takes three at once to fill two cores.
  maxWorkers: Math.max(3, Math.floor(availableParallelism() / 2)),
  testTimeout: 120_000,
};
