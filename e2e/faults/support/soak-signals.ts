import { setTimeout as delay } from 'node:timers/promises';
import { ApiError } from '@daywheel/core/api/client';
import { type Cluster, times } from './cluster';
import type { Ledger } from './ledger';
import { randomFor } from './random';

export const EXTERNAL_TASKS = times(20, (n) => `outside${n}`);

/** The exit status of an attempt that started before its signal was sent, or got another slot's value. */
export const WITHOUT_SIGNAL = 8;

/** A line for the script of a task below this external one. */
export const checkSignal = (ledger: Ledger, task: string) =>
  `${ledger.isOpen(`${task}_sent_\${sys_plan_timestamp}`)} && [ \${up.${task}.slot} = \${sys_plan_timestamp} ] || exit ${WITHOUT_SIGNAL}`;

/** Nothing if the server is down, or is starting and has no address yet. */
async function send(cluster: Cluster, server: Cluster['servers'][number], task: string, slot: number) {
  try {
    const { outcome } = await cluster.api(server).call('POST /projects/:project/tasks/:task/signal', {
      params: { project: 'default', task },
      body: { time: new Date(slot).toISOString(), values: { slot: String(slot) } },
    });
    return outcome;
  } catch (error) {
    return error instanceof ApiError && [400, 404, 409].includes(error.status) ? 'refused' : undefined;
  }
}

/** Like a system outside, it sends each signal to any server until one answers, and some twice. Gives the outcomes. */
export async function sendSignals(cluster: Cluster, slots: number[], deadline: number): Promise<string[]> {
  const random = randomFor('signals');
  const outcomes: string[] = [];
  for (const slot of slots) {
    for (const task of EXTERNAL_TASKS) {
      cluster.ledger.open(`${task}_sent_${slot}`);
      for (let left = random.chance(0.3) ? 2 : 1; left > 0 && Date.now() < deadline; await delay(200)) {
        const outcome = await send(cluster, random.pick(cluster.servers), task, slot);
        if (!outcome) continue;
        outcomes.push(outcome);
        left--;
      }
    }
  }
  return outcomes;
}
