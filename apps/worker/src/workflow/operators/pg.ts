import { createHash } from 'node:crypto';
import { MAX_STORED_ROWS } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Connection } from '@daywheel/core/api/credentials';
import { parseDuration } from '@daywheel/core/time/duration';
import { parseOptions } from '@daywheel/workflow/operators/options';
import { pgTimeouts } from '@daywheel/workflow/operators/pg';
import type { Config } from '@daywheel/workflow/config';
import type { OptionsOf } from '@daywheel/workflow/operators/table';
import { isTrue } from '@daywheel/workflow/step';
import { checkServerIsOwn } from '@daywheel/workflow/unfolding/own-options';
import { bindValues } from '../../sql/bind';
import type { RowCopy } from '../../sql/results';
import { runSql } from '../../sql/run-sql';
import type { Once, SessionSettings } from '../../sql/session';
import { downloadFile } from '../downloads/download-file';
import { allRows, firstRow } from '../rows';
import { parseTable, quoteName, quoteTable, replacing } from '../sql-text';
import type { Operator, StepRun } from '../step-run';

type Options = OptionsOf<'pg'>;

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const runPg: Operator = async (run) => {
  const options = run.step.options('pg');
  const { insert_into, create_table, download_file, store_last_results: storing } = options;
  const isReadOnly = storing !== 'false' || download_file !== undefined;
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
  const once = isReadOnly ? undefined : await onceFor(run, options);
  const settings = {
    connection,
    statements,
    keepRows,
    searchPath,
    isReadOnly,
    once,
    ...timeoutsOf(options, secrets),
  };
  const stored: Config = {};
  const ask = async (copyTo?: RowCopy): Promise<void> => {
    const result = await runSql({ ...settings, copyTo }, run.attempt);
    if (storing !== 'false')
      stored.pg = { last_results: storing === 'first' ? firstRow(result) : allRows(result) };
  };
  const files = await (download_file === undefined ? ask() : downloadFile(run, download_file, ask));
  return isReadOnly ? { stored: Object.assign(stored, files) } : {};
};

/** A step that asks for nothing also runs for a user who may not have a status table. */
async function onceFor({ attempt }: StepRun, options: Options): Promise<Once | undefined> {
  const { strict_transaction: isStrict, status_table: table, status_table_schema: schema } = options;
  if (isStrict === false) return undefined;
  const turn = await attempt.ask('stepTurn', {});
  return {
    id: createHash('sha256').update(`${attempt.installation} ${turn}`).digest('hex').slice(0, 32),
    table: quoteTable({ database: schema, table: table ?? '__digdag_status' }),
    isRequired: (isStrict ?? table ?? schema) !== undefined,
    keep: parseDuration(options.status_table_cleanup),
  };
}

function timeoutsOf(options: Options, secrets: Partial<Record<string, string>>): SessionSettings {
  const { connect_timeout = options.connect_timeout, socket_timeout = options.socket_timeout } = parseOptions(
    pgTimeouts,
    secrets as Config,
  );
  const lengthOf = (text?: string): number | undefined =>
    text === undefined ? undefined : Math.min(parseDuration(text), LONGEST_TIMER_MS);
  return { connectTimeout: lengthOf(connect_timeout), socketTimeout: lengthOf(socket_timeout) };
}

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
  if (password)
    await checkServerIsOwn(run.step, ...['host', 'port', 'ssl'].filter((key) => !(key in secrets)));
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
