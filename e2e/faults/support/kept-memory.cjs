// Preloaded into servers and workers: on SIGUSR2 they collect all garbage, and print the bytes that are left.
const { setFlagsFromString } = require('node:v8');
const { runInNewContext } = require('node:vm');

process.on('SIGUSR2', () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  // The second collection waits until the first has freed its buffers.
  collect();
  collect();
  const { heapUsed, external } = process.memoryUsage();
  process.stdout.write(`keeps ${heapUsed + external} bytes\n`);
});
