import { causeOf } from '@daywheel/core/error-cause';
import { MAX_STORED_ROWS } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal, KnownError } from '@daywheel/core/refusal';
import type { Config } from '@daywheel/workflow/config';
import { rowTurns } from '@daywheel/workflow/unfolding/loops';
import { unfoldLoop } from '@daywheel/workflow/unfolding/unfold';
import { allRows, firstRow } from '../rows';
import { parseTable } from '../sql-text';
import type { Operator, StepRun } from '../step-run';
import { ApiWarehouse } from '../treasure-data/api-warehouse';
import { changeTables } from '../treasure-data/ddl';
import { WAREHOUSE_TYPES } from '../treasure-data/sql-dialects';
import { SqlWarehouse } from '../treasure-data/sql-warehouse';
import type { Query, QueryResult, Warehouse } from '../treasure-data/warehouse';

export const runTd: Operator = async (run) => {
  const options = run.step.options('td');
  const { insert_into, create_table, store_last_results } = options;
  if (insert_into && create_table) throw new Refusal('invalid', msg('two_destinations'));
  const sql = await run.code(options._command, options.query);
  const { warehouse, database } = await warehouseFor(run, options);
  const name = insert_into ?? create_table;
  const destination: Query['destination'] = name
    ? { table: parseTable(name, database), mode: insert_into ? 'insert' : 'replace' }
    : undefined;
  const result = await warehouse.query({ sql, options, destination, keepRows: store_last_results ? 1 : 0 });
  // The table has been written, so a failure here must not have the step run again.
  if (destination && options.preview)
    await warehouse
      .preview(destination.table)
      .catch((error: unknown) => run.attempt.log.line(`[daywheel] No preview: ${causeOf(error)}`));
  return {
    stored: { td: { ...lastJob(result), ...(store_last_results && { last_results: firstRow(result) }) } },
  };
};

export const runTdForEach: Operator = async (run) => {
  const options = run.step.options('td_for_each');
  const sql = await run.code(options._command, options.query);
  const { warehouse } = await warehouseFor(run, options);
  const result = await warehouse.query({ sql, options, keepRows: MAX_STORED_ROWS });
  const rows = allRows(result);
  if (result.jobId !== null && rows.length < result.count)
    throw new KnownError(
      msg('td_rows_missing', { job: result.jobId, count: result.count, received: rows.length }),
    );
  return { stored: { td: lastJob(result) }, unfolding: unfoldLoop(run.step, rowTurns(rows)) };
};

export const runTdDdl: Operator = async (run) => {
  const options = run.step.options('td_ddl');
  const { warehouse, database } = await warehouseFor(run, options);
  await changeTables(warehouse, { ...options, database });
  return {};
};

function lastJob({ jobId, count }: QueryResult): Config {
  return { last_job_id: jobId, last_job: { id: jobId, num_records: count } };
}

/** As in Digdag, a secret such as `td.database` wins over the option of that name. */
async function warehouseFor(
  run: StepRun,
  options: { database?: string; endpoint?: string },
): Promise<{ warehouse: Warehouse; database?: string }> {
  const { attempt } = run;
  const secrets = await run.secretsOf('td');
  const database = (secrets.database ?? options.database)?.trim();
  if (database === '') throw new Refusal('invalid', msg('td_database_empty'));
  if (secrets.database !== undefined) attempt.log.line('The secret td.database names the database.');

  const hasConnection = (await run.credentials('connection')).some(({ name }) => name === 'td');
  if (!hasConnection && secrets.apikey !== undefined) {
    const endpoint = (secrets.endpoint ?? options.endpoint ?? 'api.treasuredata.com').trim();
    const server = {
      endpoint: endpoint.includes('://') ? endpoint : `https://${endpoint}`,
      password: secrets.apikey.trim(),
    };
    return { warehouse: new ApiWarehouse(attempt, server, database), database };
  }
  const connection = await attempt.connection('td', ['treasure_data', ...WAREHOUSE_TYPES]);
  const warehouse =
    connection.type === 'treasure_data'
      ? new ApiWarehouse(attempt, connection, database ?? connection.database)
      : new SqlWarehouse(attempt, connection, database);
  return { warehouse, database };
}
