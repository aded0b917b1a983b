import { translateAll } from '@daywheel/core/messages/answers';
import { processAlerts } from '../../src/features/alerts/alerts-duty';
import { listAlerts } from '../../src/features/alerts/list';
import { projectId } from './operator';
import type { World } from './world';

/** The open alerts of a project, oldest first, after the scheduler has tended them. */
export async function openAlerts(world: World, project = 'default') {
  await processAlerts(world.engine);
  const alerts = await listAlerts(world.engine, await projectId(world, project), {
    state: 'open',
    limit: 1000,
  });
  return translateAll(alerts.reverse(), 'en');
}
