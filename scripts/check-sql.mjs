// Checks every query against the migrated schema.
import { runTypeScript } from './run-typescript.mjs';

await runTypeScript({
  entry: 'tools/check-sql/src/main.ts',
  // Beside the tool's own TypeScript 6: the compiler's API changed in 7.
  outfile: 'tools/check-sql/.cache/main.cjs',
  external: ['typescript', 'libpg-query'],
});
