import { setTimeout as delay } from 'node:timers/promises';
import { transport } from '@daywheel/cli/client/transport';
import { ApiClient } from '@daywheel/core/api/client';
import { type Figure, repeated, spread } from '../support/figures';
import { Rig } from '../support/rig';
import { Stamps } from '../support/stamps';

const WARM_UP = 20;
const SIGNALS = 300;
const GAP_MS = 50;

/** From sending the request to the first command of the downstream's script, which reads the signal's value. */
export async function signals(): Promise<Figure[]> {
  const rig = await Rig.start();
  // The CLI's client. `fetch` would take a share of the two cores, and add its own pauses to the figure.
  const api = new ApiClient({ baseUrl: rig.product.url, token: rig.product.token, transport });
  const stamps = new Stamps();
  const count = WARM_UP + SIGNALS;
  const pairs = Array.from({ length: count }, (_, n): [string, object][] => [
    [`outside${n}`, { external: true }],
    [`load${n}`, { depends_on: [`outside${n}`], shell: `${stamps.command}; : \${up.outside${n}.rows}` }],
  ]);
  const planTime = await rig.schedule('default', Object.fromEntries(pairs.flat()));
  await delay(planTime - Date.now() + 2000);

  const sent = await repeated(count, async (n) => {
    const at = performance.timeOrigin + performance.now();
    await api.call('POST /projects/:project/tasks/:task/signal', {
      params: { project: 'default', task: `outside${n}` },
      body: { time: new Date(planTime).toISOString(), values: { rows: `${n}` } },
    });
    await delay(GAP_MS);
    return at;
  });
  const spans = (await stamps.read(count)).map((started, n) => started - sent[n]!);
  return [
    {
      what: `A signal with a value to its downstream's start, ${SIGNALS} times`,
      result: spread(spans.slice(WARM_UP)),
    },
  ];
}
