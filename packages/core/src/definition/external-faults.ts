import { msg } from '../messages/message';
import type { Fault } from './fault';
import type { TaskDefinition } from './task';

/** These take a worker, which an external task never gets. */
const FOR_A_WORKER = ['wait_for', 'when'] as const;

export function externalFaults(definition: TaskDefinition): Fault[] {
  if (!definition.external) return [];
  const faults = FOR_A_WORKER.filter((setting) => definition[setting] !== undefined).map(
    (setting): Fault => ({ path: [setting], message: msg('not_for_external', { setting }) }),
  );
  return definition.schedule
    ? faults
    : [...faults, { path: ['external'], message: msg('external_needs_schedule') }];
}
