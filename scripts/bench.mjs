// Runs bench/main.ts. Arguments choose workloads.
import { runTypeScript } from './run-typescript.mjs';

await runTypeScript({
  entry: 'bench/main.ts',
  // Two folders deep, like e2e/support, which finds the checkout from its own place.
  outfile: '.cache/bench/main.cjs',
  external: ['playwright-core'],
});
