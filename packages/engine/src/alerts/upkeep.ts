import { setTimeout as delay } from 'node:timers/promises';
import { SECOND } from '@daywheel/core/time/duration';
import type { Engine } from '../engine';
import type { Duty } from '../scheduler/duty';
import { announceDue } from './announce';
import { closePutRight } from './close';

/** Each failure wakes the duty, so in a storm it rests this many times as long as it worked. */
const REST_FACTOR = 4;
const MAX_REST = SECOND;

export async function tendAlerts(engine: Engine): Promise<void> {
  while (await announceDue(engine));
  await closePutRight(engine);
}

export const alertUpkeep: Duty = {
  name: 'alerts',
  every: 15 * SECOND,
  wakeOn: 'duties',
  async run(engine) {
    const start = performance.now();
    await tendAlerts(engine);
    await delay(Math.min((performance.now() - start) * REST_FACTOR, MAX_REST));
  },
};
