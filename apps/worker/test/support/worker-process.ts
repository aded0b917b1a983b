// A worker in a process of its own, for tests to kill and freeze.
import { pino } from 'pino';
import { startWorker } from '../../src/start';

void startWorker({ log: pino({ level: 'silent' }), concurrency: 2, ...JSON.parse(process.argv[2]) });
