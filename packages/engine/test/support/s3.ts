import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const S3rver = createRequire(__filename)('s3rver') as new (options: object) => {
  httpServer: { closeAllConnections(): void };
  store: { deleteObject(bucket: string, key: string): Promise<void> };
  run(): Promise<AddressInfo>;
  close(): Promise<void>;
};

/** An S3 server on loopback with the bucket `logs`. It can be stopped, and started again with what it held. */
export async function startS3() {
  const directory = mkdtempSync(join(tmpdir(), 'daywheel-s3-'));
  let server: InstanceType<typeof S3rver> | undefined;
  let port = 0;
  const start = async () => {
    const configureBuckets = [{ name: 'logs' }];
    server = new S3rver({ address: '127.0.0.1', port, directory, silent: true, configureBuckets });
    // Two deletions at once both try to remove a folder that has become empty, and s3rver then answers 500.
    const deleteObject = server.store.deleteObject.bind(server.store);
    let last = Promise.resolve();
    server.store.deleteObject = (bucket, key) =>
      (last = last.catch(() => {}).then(() => deleteObject(bucket, key)));
    ({ port } = await server.run());
  };
  const stop = async () => {
    const closed = server?.close();
    server?.httpServer.closeAllConnections();
    server = undefined;
    await closed;
  };
  await start();
  return {
    options: {
      bucket: 'logs',
      prefix: 'day wheel/日志',
      region: 'us-east-1',
      endpoint: `http://127.0.0.1:${port}`,
      credentials: { accessKeyId: 'S3RVER', secretAccessKey: 'S3RVER' },
    },
    start,
    stop,
    objects: () =>
      readdirSync(directory, { recursive: true, encoding: 'utf8' }).filter((path) =>
        path.endsWith('_object'),
      ),
    close: () => stop().then(() => rmSync(directory, { recursive: true })),
  };
}
