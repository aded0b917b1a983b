import { SECOND } from '@daywheel/core/time/duration';
import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';
import { claimChannels, deliver, type DeliveryOptions, nextDeliveryIn } from './deliver';

/** The duty of delivering. It does not wait for what it sends, so a channel that hangs delays no other. */
export class DeliveryDuty implements Duty {
  readonly name = 'alert delivery';
  readonly every = 30 * SECOND;
  readonly wakeOn = 'duties';
  private readonly sending = new Set<Promise<void>>();

  constructor(private readonly deliveryOptions: DeliveryOptions) {}

  async run(engine: Engine): Promise<number> {
    const wait = await nextDeliveryIn(engine);
    if (wait > 0) return wait;
    for (const channel of await claimChannels(engine)) {
      const sent = deliver(engine, this.deliveryOptions, channel)
        .catch((err: unknown) =>
          engine.log.error({ err, channel: channel.name }, 'a delivery was not recorded'),
        )
        .finally(() => this.sending.delete(sent));
      this.sending.add(sent);
    }
    return 0;
  }

  /** Resolves when the messages under way have been sent, or have failed. */
  async idle(): Promise<void> {
    await Promise.all(this.sending);
  }
}
