import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { RepeatingClient } from '@daywheel/core/api/repeating-client';
import { transport } from '../src/client/transport';

test('a change that gets no answer is sent again with its key, and then reported as perhaps made', async () => {
  const keys: unknown[] = [];
  const server = createServer((request) => {
    // The second try is the last to get through.
    if (keys.push(request.headers['idempotency-key']) === 2) server.close();
    request.socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const change = new RepeatingClient({ baseUrl, transport }).call('POST /tokens', { body: { name: 'ci' } });
  await expect(change).rejects.toThrow('See whether the change was made before you try again.');
  expect(keys).toEqual([expect.any(String), keys[0]]);
});
