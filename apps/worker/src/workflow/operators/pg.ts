import { MAX_STORED_ROWS } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Connection } from '@daywheel/core/api/credentials';
import type { OptionsOf } from '@daywheel/workflow/operators/table';
import { isTrue } from '@daywheel/workflow/step';
import { bindValues } from '../../sql/bind';
import { runSql } from '../../sql/run-sql';
import { allRows, firstRow } from '../rows';
import { parseTable, quoteName, quoteTable, replacing } from '../sql-text';
import type { Operator, StepRun } from '../step-run';

type Options = OptionsOf<'pg'>;

export const runPg: Operator = async (run) => {
  const options = run.step.options('pg');
  const { insert_into, create_table, store_last_results: storing } = options;
  const isReadOnly = storing !== 'false';
  const secrets = await run.secretsOf('pg');
  const schema = secrets.schema ?? options.schema;
  const query = await run.code(options._command, options.query);
  // On one line, so that the server's errors give the lines of the query.
  const sql = [
    insert_into && `INSERT INTO ${quoteTable(parseTable(insert_into))}`,
    create_table && replacing(quoteTable(parseTable(create_table))),
    query,
  ]
    .filter(Boolean)
    .join(' ');

  const statements = bindValues(sql, 'postgres', null, await run.attempt.secrets(sql));
  const connection = await connectionFor(run, options, secrets);
  const keepRows = { false: 0, first: 1, all: MAX_STORED_ROWS }[storing];
  const searchPath =
    schema &&
    schema
      .split(',')
      .map((name) => quoteName(name.trim()))
      .join(', ');
  const result = await runSql({ connection, statements, keepRows, searchPath, isReadOnly }, run.attempt);
  if (!isReadOnly) return {};
  return { stored: { pg: { last_results: storing === 'first' ? firstRow(result) : allRows(result) } } };
};

async function connectionFor(
  run: StepRun,
  options: Options,
  secrets: Partial<Record<string, string>>,
): Promise<Connection<'postgres'>> {
  const {
    host = options.host,
    user = options.user,
    database = options.database,
    port = options.port,
    ssl = options.ssl,
  } = secrets;
  if (host === undefined) {
    const connection = await run.attempt.connection('pg', ['postgres']);
    return { ...connection, database: database ?? connection.database };
  }
  if (user === undefined) throw new Refusal('invalid', msg('pg_needs_user'));
  const { password_override: override } = options;
  const password = override ? await run.withSecrets(`\${secret:pg.${override}}`) : (secrets.password ?? '');
  return {
    type: 'postgres',
    host,
    port: port === undefined ? undefined : Number(port),
    user,
    database,
    password,
    tls: isTrue(ssl) ? 'require' : 'prefer',
  };
}
