import { parseTime } from '@daywheel/core/time/zone';
import { ManualClock } from '../../../../packages/engine/test/support/engine';
import { World } from '../../../../packages/engine/test/support/world';
import type { ServerOptions } from '../../src/start';
import { createTestServer } from './server';

const ZONE = 'Asia/Shanghai';
const HOUR = 3_600_000;

/** A server whose clock and worker are in the test's hands, at a local time in Shanghai. */
export async function createServedWorld(start: string, settings: Partial<ServerOptions> = {}) {
  const clock = new ManualClock('2027-01-01');
  clock.set(parseTime(start, ZONE));
  const server = await createTestServer(
    { clock, leases: { renewEvery: HOUR, duration: HOUR, grace: 0 } },
    settings,
  );
  await server.api.call('PATCH /projects/:project', {
    params: { project: 'default' },
    body: { timezone: ZONE },
  });
  return { ...server, world: new World(server.engine, clock, ZONE) };
}

export type ServedWorld = Awaited<ReturnType<typeof createServedWorld>>;
