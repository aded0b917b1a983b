import { betweenSeconds } from '@daywheel/engine/between-seconds';
import type { WorkRoot } from '../files/work-root';
import { type Job, Slot } from './slot';
import type { Watchdog } from './watchdog';

/** A slot is reused for this long. Closing it ends any process that its jobs hid from the quick check. */
const SLOT_LIFE_MS = 10_000;

/** Runs processes, each in a slot of its own. An idle worker keeps one unused slot, so that it starts on time. */
export class Launcher {
  private readonly idle: Slot[] = [];
  /** Slots that may run another job, and the timers that end this. */
  private readonly young = new Map<Slot, NodeJS.Timeout>();
  private readonly closing = new Set<Promise<void>>();
  private spare: Promise<Slot | undefined> | undefined;

  constructor(
    private readonly root: WorkRoot,
    private readonly watchdog: Watchdog,
  ) {
    this.keepSpare();
  }

  async run(job: Job): Promise<number> {
    const slot = this.takeIdle() ?? (await this.takeUnused());
    try {
      return await slot.run(job);
    } finally {
      if (slot.clean && this.young.has(slot)) this.idle.push(slot);
      else this.retire(slot);
    }
  }

  /** Call once no job is running. */
  async close(): Promise<void> {
    for (const slot of this.idle.splice(0)) this.retire(slot);
    const spare = await this.spare;
    if (spare) this.retire(spare);
    await Promise.all(this.closing);
  }

  private takeIdle(): Slot | undefined {
    const slot = this.idle.pop();
    if (!slot || slot.isUsable()) return slot;
    this.retire(slot);
    return this.takeIdle();
  }

  private async startSlot(): Promise<Slot> {
    const slot = await Slot.start(await this.root.pathForPipe(), this.root.user);
    this.watchdog.watch(slot.session);
    return slot;
  }

  /** If it cannot start, the job that needs a slot finds out why. */
  private keepSpare(): void {
    this.spare ??= this.startSlot().catch(() => undefined);
  }

  private async takeUnused(): Promise<Slot> {
    const promised = this.spare;
    this.spare = undefined;
    const spare = await promised;
    const slot = spare?.isUsable() ? spare : await this.startSlot();
    if (spare && spare !== slot) this.retire(spare);
    const expire = (): void => {
      this.young.delete(slot);
      this.keepSpare();
      if (this.idle.includes(slot)) this.retire(this.idle.splice(this.idle.indexOf(slot), 1)[0]!);
    };
    this.young.set(slot, setTimeout(expire, betweenSeconds(SLOT_LIFE_MS)));
    return slot;
  }

  private retire(slot: Slot): void {
    clearTimeout(this.young.get(slot));
    this.young.delete(slot);
    const closed = slot.close().finally(() => {
      this.watchdog.forget(slot.session);
      this.closing.delete(closed);
    });
    this.closing.add(closed);
  }
}
