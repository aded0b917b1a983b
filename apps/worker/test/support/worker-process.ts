// A worker in a process of its own, for tests to kill and freeze. Its one argument is the engine's options.
import { openEngine } from '@daywheel/engine/assembly';
import { startWorker } from '../../src/start';

void openEngine(JSON.parse(process.argv[2])).then((engine) =>
  startWorker({ engine, concurrency: 2, secretKey: Buffer.alloc(32) }),
);
