import { type Node, parse } from 'libpg-query';
import type pg from 'pg';
import type { Catalog, SqlType } from './catalog';
import { Nullability } from './nullability';

export interface Column {
  name: string;
  type: SqlType;
  nullable: boolean;
}

export interface Description {
  parameters: SqlType[];
  columns: Column[];
}

interface Prepared {
  parameters: number[];
  fields: pg.FieldDef[];
}

const HAS_PLAN = ['SelectStmt', 'InsertStmt', 'UpdateStmt', 'DeleteStmt', 'MergeStmt'];

/** What a statement takes and gives. Throws if the database would refuse it. */
export async function describe(client: pg.Client, catalog: Catalog, text: string): Promise<Description> {
  const { parameters, fields } = await prepare(client, text);
  const statement = (await parse(text)).stmts![0]!.stmt!;
  await tryOut(client, statement, text, parameters.length);
  refuseMissingValues(catalog, statement);
  const outputs = new Nullability(catalog, text).of(statement);
  return {
    parameters: parameters.map((oid) => catalog.types.get(oid)!),
    columns: fields.map(({ name, dataTypeID }, position) => ({
      name,
      type: catalog.types.get(dataTypeID)!,
      // The positions differ if `*` takes in the columns of a function, which the text does not show.
      nullable:
        (outputs.length === fields.length
          ? outputs[position]
          : outputs.find((output) => output.name === name)
        )?.nullable ?? false,
    })),
  };
}

/** The driver has no call that describes a statement without running it, so this sends the protocol's messages. */
function prepare(client: pg.Client, text: string): Promise<Prepared> {
  return new Promise((resolve, reject) => {
    const prepared: Prepared = { parameters: [], fields: [] };
    client.query({
      submit(connection: pg.Connection) {
        connection.removeAllListeners('parameterDescription');
        connection.once(
          'parameterDescription',
          ({ dataTypeIDs }: { dataTypeIDs: number[] }) => (prepared.parameters = dataTypeIDs),
        );
        connection.parse({ name: '', text, types: [] }, false);
        connection.describe({ type: 'S', name: '' }, false);
        connection.sync();
      },
      handleRowDescription: ({ fields }: Prepared) => (prepared.fields = fields),
      handleError: reject,
      handleReadyForQuery: () => resolve(prepared),
    });
  });
}

/** Some faults show only in planning, such as an ON CONFLICT that fits no index, or in running, such as a LOCK of no table. */
async function tryOut(client: pg.Client, statement: Node, text: string, parameters: number): Promise<void> {
  if (HAS_PLAN.some((kind) => kind in statement))
    await client.query(`EXPLAIN ${text}`, Array(parameters).fill(null));
  else await client.query(`BEGIN; ${text}`).finally(() => client.query('ROLLBACK'));
}

function refuseMissingValues(catalog: Catalog, node: unknown): void {
  if (typeof node !== 'object' || node === null) return;
  for (const child of Object.values(node)) refuseMissingValues(catalog, child);
  const known = node as Node;
  if (!('InsertStmt' in known) || !known.InsertStmt.cols) return;
  const table = known.InsertStmt.relation!.relname!;
  const given = known.InsertStmt.cols.map((column) => 'ResTarget' in column && column.ResTarget.name);
  const missing = catalog.tables
    .get(table)
    ?.columns.find(({ name, required }) => required && !given.includes(name));
  if (missing)
    throw new Error(
      `the INSERT gives no value for ${table}.${missing.name}, which is NOT NULL and has no default`,
    );
}
