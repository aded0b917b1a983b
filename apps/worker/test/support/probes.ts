import { translate } from '@daywheel/core/messages/message';
import { readWait } from '@daywheel/engine/lifecycle/reads/waits';
import { eventually, type Rig } from './rig';

/** Waits until the instance has been probed, and gives its last probe. */
export function probed(rig: Rig, instanceId: number) {
  return eventually(async () => {
    const { outcome, target, answer } = (await readWait(rig.engine, instanceId))!;
    expect(outcome).not.toBeNull();
    return { outcome, target, answer: translate(answer!, 'en') };
  });
}
