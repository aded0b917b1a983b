import { postgresUrl } from '@daywheel/cli/launcher/postgres';
import { MIGRATIONS } from '@daywheel/engine/database/schema';
import { psql } from '../../apps/worker/test/support/databases';
import { cleanUp, startProduct } from '../support/product';

afterAll(cleanUp);

// A migration is known by its class's name, which a bundler may change.
test("the built program records its migrations under the source's names", async () => {
  const { dataDir } = await startProduct();
  const names = await psql(postgresUrl({ socketRoot: dataDir }), 'SELECT name FROM migrations');
  expect(names.split('\n').sort()).toEqual(MIGRATIONS.map(({ name }) => name).sort());
});
