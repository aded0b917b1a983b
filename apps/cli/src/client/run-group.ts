import { setTimeout as delay } from 'node:timers/promises';
import type { InstanceRef } from '@daywheel/core/api/operations';
import type { RunGroupView } from '@daywheel/core/api/run-groups';
import { hasEnded } from '@daywheel/core/lifecycle/states';
import { t } from '../language';
import type { ClientFlags } from './command';
import { connect } from './connect';
import { print, printJson, printList, stateWithReason } from './print';
import { acrossRestarts } from './restarts';

const LOOK_EVERY_MS = 300;

const stateOf = ({ state, reason }: InstanceRef): string => stateWithReason({ state: state!, reason });

/** Names each instance as it ends, until nothing more will happen by itself. */
function follow(instanceId: number, flags: ClientFlags): Promise<RunGroupView> {
  const told = new Set<string>();
  return acrossRestarts(flags, async (api) => {
    for (; ; await delay(LOOK_EVERY_MS)) {
      const group = await api.call('GET /instances/:instanceId/run-group', { params: { instanceId } });
      if (group.state !== 'running') return group;
      for (const instance of group.instances.filter(({ state }) => hasEnded(state!))) {
        const line = `${instance.project}/${instance.task}: ${stateOf(instance)}`;
        if (!told.has(line) && !flags.json) print(line);
        told.add(line);
      }
    }
  });
}

/** With `--wait` it first waits for the end, and fails unless that is a success. */
export async function showRunGroup(
  instanceId: number,
  flags: ClientFlags & { wait?: boolean },
  known?: RunGroupView,
): Promise<void> {
  const group = flags.wait
    ? await follow(instanceId, flags)
    : (known ??
      (await connect(flags).call('GET /instances/:instanceId/run-group', { params: { instanceId } })));
  if (flags.wait && group.state !== 'succeeded') process.exitCode = 1;
  if (flags.json) return printJson([group]);
  printList(group.instances, {
    id: ({ id }) => id,
    project: ({ project }) => project,
    task: ({ task }) => task,
    state: stateOf,
  });
  print(t(`run_group_${group.state}`));
}
