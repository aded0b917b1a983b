import type { Actor } from '@daywheel/core/actor';
import type { InstanceOperation, TaskOperation } from '@daywheel/core/lifecycle/operations';
import {
  type InstanceCommand,
  operateOnInstance,
  operateOnInstances,
} from '../../src/features/operations/on-instances';
import { operateOnTask, operateOnTasks, type TaskCommand } from '../../src/features/operations/on-tasks';
import { admin } from './engine';
import type { World } from './world';

const SHARED = { actor: admin, reviveTimedOut: false, dryRun: false };

export async function projectId(world: World, name = 'default') {
  const [project] = await world.engine.query<{ id: number }>('SELECT id FROM project WHERE name = $1', [
    name,
  ]);
  return project.id;
}

/** Has every role in the default project, and none in any other. */
export async function insider(world: World): Promise<Actor> {
  const own = await projectId(world);
  return { name: 'insider', environment: 'prod', has: (_, project) => project === own };
}

/** On one instance, which throws if it is refused; or in bulk, on several or on `options.filter`. */
export async function operate(
  world: World,
  operation: InstanceOperation,
  target: { id: number } | { id: number }[] | undefined,
  options: Partial<InstanceCommand> = {},
) {
  const command = {
    ...SHARED,
    projectId: await projectId(world),
    scope: 'self' as const,
    latest: false,
    operation,
    ...options,
  };
  return target && 'id' in target
    ? operateOnInstance(world.engine, target.id, command)
    : operateOnInstances(world.engine, { ...command, ids: target?.map(({ id }) => id) });
}

export async function operateTask(
  world: World,
  operation: TaskOperation,
  target: string | string[] | undefined,
  options: Partial<TaskCommand> = {},
) {
  const command = {
    ...SHARED,
    projectId: await projectId(world),
    dropBacklog: false,
    downstream: false,
    operation,
    ...options,
  };
  return typeof target === 'string'
    ? operateOnTask(world.engine, target, command)
    : operateOnTasks(world.engine, { ...command, tasks: target });
}

export function daily(time: string, ...upstreams: (string | object)[]) {
  return { schedule: { daily: time }, depends_on: upstreams };
}

export function historyOf(world: World, { id }: { id: number }) {
  return world.engine.query<{ state: string; cause: string; actor: string | null; comment: string | null }>(
    'SELECT state, cause, actor, comment FROM instance_event WHERE instance_id = $1 ORDER BY id',
    [id],
  );
}
