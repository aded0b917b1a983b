import type { Actor } from '@daywheel/core/actor';
import { diagnosisRoutes } from '@daywheel/core/api/diagnosis';
import { translateAll } from '@daywheel/core/messages/answers';
import { attention } from '../../src/features/diagnosis/attention';
import { dayOf } from '../../src/features/diagnosis/day';
import { admin } from './engine';
import { projectId } from './operator';
import type { World } from './world';

/** What needs attention in the default project, on a date in `timezone`. */
export async function causesOn(world: World, date: string, actor: Actor = admin, timezone = world.zone) {
  const answer = translateAll(
    await attention(world.engine, dayOf({ id: await projectId(world), timezone }, date), actor),
    'en',
  );
  return diagnosisRoutes['GET /projects/:project/attention'].response.parse(answer).causes;
}
