const swc = [
  '@swc/jest',
  {
    jsc: {
      target: 'es2023',
      parser: { syntax: 'typescript', decorators: true },
      transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
    },
  },
];

// These ship as ES modules only, and jest runs CommonJS.
const esmOnly = ['@nestjs/', 'path-to-regexp', 'content-disposition', 'cookie'];

module.exports = {
  testMatch: ['**/*.test.ts'],
  modulePathIgnorePatterns: ['<rootDir>/dist'],
  transform: { '\\.(ts|m?js)$': swc },
  transformIgnorePatterns: [`/node_modules/(?!\\.pnpm/|${esmOnly.join('|')})`],
  testTimeout: 60_000,
};
