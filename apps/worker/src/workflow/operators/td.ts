import { MAX_STORED_ROWS } from '@daywheel/core/limits';
import { Refusal } from '@daywheel/core/refusal';
import type { Config } from '@daywheel/workflow/config';
import { rowTurns } from '@daywheel/workflow/unfolding/loops';
import { unfoldLoop } from '@daywheel/workflow/unfolding/unfold';
import { allRows, firstRow } from '../rows';
import { parseTable } from '../sql-text';
import type { Operator, StepRun } from '../step-run';
import { ApiWarehouse } from '../treasure-data/api-warehouse';
import { SqlWarehouse } from '../treasure-data/sql-warehouse';
import type { Query, QueryResult, Warehouse } from '../treasure-data/warehouse';

export const runTd: Operator = async (run) => {
  const options = run.step.options('td');
  const { insert_into, create_table, store_last_results, database } = options;
  const name = insert_into ?? create_table;
  const destination: Query['destination'] = name
    ? { table: parseTable(name, database), mode: insert_into ? 'insert' : 'replace' }
    : undefined;
  const sql = await run.code(options._command, options.query);
  const warehouse = await warehouseFor(run, options);
  const result = await warehouse.query({ sql, options, destination, keepRows: store_last_results ? 1 : 0 });
  return {
    stored: { td: { ...lastJob(result), ...(store_last_results && { last_results: firstRow(result) }) } },
  };
};

export const runTdForEach: Operator = async (run) => {
  const options = run.step.options('td_for_each');
  const sql = await run.code(options._command, options.query);
  const warehouse = await warehouseFor(run, options);
  const result = await warehouse.query({ sql, options, keepRows: MAX_STORED_ROWS });
  return { stored: { td: lastJob(result) }, unfolding: unfoldLoop(run.step, rowTurns(allRows(result))) };
};

/** In Digdag's order: databases, tables, then renames. */
export const runTdDdl: Operator = async (run) => {
  const options = run.step.options('td_ddl');
  const { database, empty_databases } = options;
  const warehouse = await warehouseFor(run, options);
  for (const name of [...options.drop_databases, ...empty_databases]) await warehouse.dropDatabase(name);
  for (const name of [...options.create_databases, ...empty_databases]) await warehouse.createDatabase(name);
  for (const name of options.drop_tables) await warehouse.dropTable(parseTable(name, database));
  for (const name of options.empty_tables) await warehouse.emptyTable(parseTable(name, database));
  for (const name of options.create_tables) await warehouse.createTable(parseTable(name, database));
  for (const { from, to } of options.rename_tables) {
    if (to.includes('.'))
      throw new Refusal(
        'invalid',
        `rename_tables keeps a table in its database, so "${to}" cannot name one.`,
      );
    await warehouse.renameTable(parseTable(from, database), to);
  }
  return {};
};

function lastJob({ jobId, count }: QueryResult): Config {
  return { last_job_id: jobId, last_job: { id: jobId, num_records: count } };
}

async function warehouseFor(
  run: StepRun,
  options: { database?: string; endpoint?: string },
): Promise<Warehouse> {
  const { attempt } = run;
  const hasConnection = (await run.credentials('connection')).some(({ name }) => name === 'td');
  const { apikey, endpoint = options.endpoint ?? 'api.treasuredata.com' } = hasConnection
    ? {}
    : await run.secretsOf('td');
  if (apikey !== undefined) {
    const server = {
      endpoint: endpoint.includes('://') ? endpoint : `https://${endpoint}`,
      password: apikey,
    };
    return new ApiWarehouse(attempt, server, options.database);
  }
  const connection = await attempt.connection('td', ['treasure_data', 'postgres', 'mysql']);
  return connection.type === 'treasure_data'
    ? new ApiWarehouse(attempt, connection, options.database ?? connection.database)
    : new SqlWarehouse(attempt, connection, options.database);
}
