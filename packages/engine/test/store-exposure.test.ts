import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { translate } from '@daywheel/core/messages/message';
import { Redis } from 'ioredis';
import { decideIsolation } from '../../../apps/worker/src/isolation/decide';
import { PASSWORD, psql, startPostgres, startRedis } from '../../../apps/worker/test/support/databases';
import { exposureOf } from '../src/runtime/store-exposure';
import { eventually } from './support/engine';

test('stores that let a stranger in are found, also when their address has a password', async () => {
  const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
  const urls = { databaseUrl: postgres.url, redisUrl: redis.urlWith(PASSWORD) };
  const admin = new Redis(urls.redisUrl);
  try {
    const closed = await exposureOf(urls);
    expect(closed.open).toEqual([]);
    expect(closed.files).not.toContain(join(homedir(), '.pgpass'));
    const withoutPassword = await exposureOf({ databaseUrl: postgres.url.replace(`:${PASSWORD}`, '') });
    expect(withoutPassword).toMatchObject({
      open: [],
      files: expect.arrayContaining([join(homedir(), '.pgpass')]),
    });

    await admin.config('SET', 'requirepass', '');
    writeFileSync(join(postgres.folder, 'data/pg_hba.conf'), 'host all all 127.0.0.1/32 trust\n');
    await psql(postgres.url, 'SELECT pg_reload_conf()');
    await eventually(async () => expect((await exposureOf(urls)).open).toEqual(['PostgreSQL', 'Redis']));
    const { gap } = await decideIsolation({ stores: await exposureOf(urls) }, { hidden: [], sockets: [] });
    expect(translate(gap, 'en')).toBe('a task could get into PostgreSQL and Redis without a password');
  } finally {
    admin.disconnect();
    await Promise.all([postgres.close(), redis.close()]);
  }
});
