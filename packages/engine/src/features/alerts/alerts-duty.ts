import { setTimeout as delay } from 'node:timers/promises';
import { SECOND } from '@daywheel/core/time/duration';
import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';
import { announceDue } from './announce';
import { closeResolved } from './close';

/**
 * Each failure wakes the duty. To limit its load when many fail, it then rests this many times as long as it
 * worked.
 */
const REST_FACTOR = 4;
const MAX_REST = SECOND;

export async function processAlerts(engine: Engine): Promise<void> {
  while (await announceDue(engine));
  await closeResolved(engine);
}

export const alertsDuty: Duty = {
  name: 'alerts',
  every: 15 * SECOND,
  wakeOn: 'duties',
  async run(engine) {
    const start = performance.now();
    await processAlerts(engine);
    await delay(Math.min((performance.now() - start) * REST_FACTOR, MAX_REST));
  },
};
