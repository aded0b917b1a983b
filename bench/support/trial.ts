import { setTimeout as delay } from 'node:timers/promises';
import type { BodyOf } from '@daywheel/core/api/client';
import { timed } from './figures';
import { pollUntil } from './poll';
import { dateIn, type Rig, taskFile, type Tasks } from './rig';

export interface Timing {
  took: number;
  /** The longest that a change of state had to wait meanwhile, for the lock or the event loop. */
  stall: number;
}

/** One size of one scenario, in a project of its own. */
export class Trial {
  readonly timings = new Map<string, Timing>();
  readonly params: { project: string };

  constructor(
    readonly rig: Rig,
    readonly project: string,
  ) {
    this.params = { project };
  }

  async measure(what: string, work: () => Promise<unknown>): Promise<void> {
    const working = timed(work);
    const over = working.then(() => true);
    const change = { params: { project: 'default' }, body: { operation: 'pause' as const, ids: [] } };
    let stall = 0;
    while (!(await Promise.race([over, delay(50, false)])))
      stall = Math.max(
        stall,
        await timed(() => this.rig.api.call('POST /projects/:project/instance-operations', change)),
      );
    this.timings.set(what, { took: await working, stall });
  }

  push(tasks: Tasks): Promise<unknown> {
    return this.rig.push(this.project, { 'tasks.yaml': taskFile(tasks) });
  }

  cli(...args: string[]): Promise<string> {
    return this.rig.product.run(...args, '--project', this.project);
  }

  async instanceOf(task: string): Promise<{ instanceId: number }> {
    const { items } = await this.rig.api.call('GET /projects/:project/instances', {
      params: this.params,
      query: { task },
    });
    return { instanceId: items[0]!.id };
  }

  /** Waits until the task's latest instance is in this state. */
  async until(task: string, state: string): Promise<void> {
    const request = { params: this.params, query: { task, limit: 1 } };
    await pollUntil(`${task} to be ${state}`, 25, async () => {
      const { items } = await this.rig.api.call('GET /projects/:project/instances', request);
      return items[0]?.state === state;
    });
  }

  /** Backfills the task and all below it, up to yesterday. */
  backfill(
    task: string,
    days: number,
    more?: Partial<BodyOf<'POST /projects/:project/backfills'>>,
  ): Promise<unknown> {
    const ranges = [{ from: dateIn(-days), to: dateIn(-1) }];
    return this.rig.api.call('POST /projects/:project/backfills', {
      params: this.params,
      body: { task, ranges, downstream: 'all', ...more },
    });
  }

  async untilBackfilled(): Promise<void> {
    await pollUntil('the backfill to succeed', 200, async () => {
      const { items } = await this.rig.api.call('GET /projects/:project/backfills', this);
      return items[0]?.state === 'succeeded';
    });
  }
}
