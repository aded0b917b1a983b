import { serverWithKey, TD_CONNECTION } from '@daywheel/connectors/treasure-data';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { checkServerIsOwn } from '@daywheel/workflow/unfolding/own-options';
import type { StepRun } from '../step-run';
import { ApiWarehouse } from './api-warehouse';
import { WAREHOUSE_TYPES } from './sql-dialects';
import { SqlWarehouse } from './sql-warehouse';
import type { Warehouse } from './warehouse';

interface ServerOptions {
  database?: string;
  endpoint?: string;
}

/** As in Digdag, a secret such as `td.database` wins over the option of that name. */
export async function warehouseFor(
  run: StepRun,
  options: ServerOptions,
): Promise<{ warehouse: Warehouse; database?: string }> {
  const { attempt } = run;
  const secrets = await run.secretsOf('td');
  const database = (secrets.database ?? options.database)?.trim();
  if (database === '') throw new Refusal('invalid', msg('td_database_empty'));
  if (secrets.database !== undefined) attempt.log.line('The secret td.database names the database.');

  const hasConnection = (await run.credentials('connection')).some(({ name }) => name === TD_CONNECTION);
  if (!hasConnection && secrets.apikey !== undefined) {
    const server = {
      ...serverWithKey(secrets.apikey, secrets.endpoint ?? (await endpointOf(run, options))),
      isFromOption: secrets.endpoint === undefined,
    };
    return { warehouse: new ApiWarehouse(run, server, database), database };
  }
  const connection = await attempt.connection(TD_CONNECTION, ['treasure_data', ...WAREHOUSE_TYPES]);
  const warehouse =
    connection.type === 'treasure_data'
      ? new ApiWarehouse(run, connection, database ?? connection.database)
      : new SqlWarehouse(attempt, connection, database);
  return { warehouse, database };
}

/** The API key goes there, so only the workflow's own text may name it. */
async function endpointOf(run: StepRun, { endpoint }: ServerOptions): Promise<string> {
  if (endpoint === undefined) return 'api.treasuredata.com';
  await checkServerIsOwn(run.step, 'endpoint');
  return endpoint;
}

/** Refuses a SQL connection, in the name of the operator or option that it cannot serve. */
export function asService(warehouse: Warehouse, name: string): ApiWarehouse {
  if (warehouse instanceof ApiWarehouse) return warehouse;
  throw new Refusal('invalid', msg('td_needs_service', { name }));
}

export async function serviceFor(run: StepRun, options: ServerOptions): Promise<ApiWarehouse> {
  return asService((await warehouseFor(run, options)).warehouse, `${run.step.operator}>`);
}
