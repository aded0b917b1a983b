import { setTimeout as delay } from 'node:timers/promises';
import { pollUntil } from './poll';
import { forgetPeak, peakMegabytesOf } from './processes';
import { type Rig, taskFile } from './rig';
import { Stamps } from './stamps';

const PROJECT = 'bystander';
const PAUSE_MS = 40;

export interface Disturbance {
  took: number;
  /** From each request to run the bystander's task until its process ran. */
  waits: number[];
  /** The most that the server and the worker each held, added up. */
  megabytes: number;
}

/** Another team's project. It has a long task under way, and asks for short ones again and again. */
export class Bystander {
  private readonly stamps = new Stamps();
  private started = 0;

  private constructor(private readonly rig: Rig) {}

  static async moveIn(rig: Rig): Promise<Bystander> {
    const bystander = new Bystander(rig);
    const tasks = {
      short: { shell: bystander.stamps.command, max_active: 10 },
      long: { shell: 'sleep 3600' },
    };
    await rig.push(PROJECT, { 'tasks.yaml': taskFile(tasks) });
    await bystander.run('long');
    await bystander.timeStart();
    return bystander;
  }

  /** Fails if the long task has not come through. */
  async watch(work: () => Promise<unknown>): Promise<Disturbance> {
    const workers = await this.rig.api.call('GET /workers', {});
    const pids = [this.rig.product.process.pid!, ...workers.map(({ pid }) => pid)];
    forgetPeak(pids);
    const start = performance.now();
    const took = work().then(() => performance.now() - start);
    const over = took.then(() => true);
    const waits: number[] = [];
    do waits.push(await this.timeStart());
    while (!(await Promise.race([over, delay(PAUSE_MS, false)])));

    const { items } = await this.rig.api.call('GET /projects/:project/instances', {
      params: { project: PROJECT },
      query: { task: 'long' },
    });
    if (items[0]?.state !== 'running' || items[0].attempts !== 1)
      throw new Error("The bystander's long task was lost.");
    return { took: await took, waits, megabytes: peakMegabytesOf(pids) };
  }

  private run(task: string): Promise<unknown> {
    return this.rig.api.call('POST /projects/:project/tasks/:task/run', {
      params: { project: PROJECT, task },
    });
  }

  private async timeStart(): Promise<number> {
    const asked = performance.timeOrigin + performance.now();
    await this.run('short');
    this.started++;
    await pollUntil("the bystander's task", 10, () => this.stamps.count >= this.started);
    return (await this.stamps.read(this.started)).at(-1)! - asked;
  }
}
