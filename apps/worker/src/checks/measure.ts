import { isDecimal } from '@daywheel/core/checks/decimal';
import { type Expectation, formatExpectation, holds } from '@daywheel/core/checks/expectation';
import type { CheckResult, OffendingRows } from '@daywheel/core/checks/result';
import { ownConnectionOf } from '@daywheel/core/definition/task';
import type { Measurement } from '@daywheel/core/definition/types/checks';
import { SQL_CONNECTIONS } from '@daywheel/core/definition/types/sql';
import { messageOfError } from '@daywheel/core/error-cause';
import { MAX_OFFENDING_COLUMNS, MAX_OFFENDING_ROWS } from '@daywheel/core/limits';
import { type Message, msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { fitsQuotedName, variableNamedBy } from '@daywheel/core/parameters/project-variables';
import { refuseData, renderCode, withoutValuesInComments } from '@daywheel/core/parameters/render';
import { plainInSql } from '@daywheel/core/parameters/variables';
import { Refusal } from '@daywheel/core/refusal';
import type { Attempt } from '../attempt';
import { bindValues } from '../sql/bind';
import { firstCellOf, truthOf } from '../sql/first-cell';
import { type Rows, textOf } from '../sql/results';
import { runSql } from '../sql/run-sql';
import { expectationOf, rowsOfRule } from './queries';

const CELL_LENGTH = 200;
const MESSAGE_LENGTH = 500;

interface Reading {
  /** Null for NULL, and where there is no row. */
  value: string | null;
  offending?: Rows;
}

/** Makes one check, in a session of its own. Whatever goes wrong in it is its result, unless the attempt is stopped. */
export async function measure(
  attempt: Attempt,
  measurement: Measurement,
  previous?: string,
): Promise<CheckResult> {
  const { log } = attempt;
  const { name, severity } = measurement;
  let expectation = expectationOf(measurement);
  let reading: Reading = { value: null };
  const resultOf = (outcome: CheckResult['outcome'], message?: Message): CheckResult => ({
    name,
    severity,
    outcome,
    value: reading.value && log.storable(reading.value, CELL_LENGTH),
    expected: log.storable(formatExpectation(expectation, previous), MESSAGE_LENGTH),
    message: message
      ? serializeMessage(message.mapTexts((text) => log.storable(text, MESSAGE_LENGTH)))
      : null,
    offending: outcome === 'failed' && reading.offending ? shown(attempt, reading.offending) : null,
  });
  try {
    expectation = await filledIn(attempt, expectation);
    reading = await read(attempt, measurement, expectation);
    if (isMet(expectation, reading.value, previous)) return resultOf('passed');
    return resultOf('failed', faultOf(measurement, reading, formatExpectation(expectation, previous)));
  } catch (error) {
    attempt.signal.throwIfAborted();
    return resultOf('broken', messageOfError(error));
  }
}

function asNumber(value: string, source: string | Message): string {
  if (isDecimal(value.trim())) return value.trim();
  throw new Refusal('invalid', msg('check_needs_number', { source, value }));
}

async function filledIn(attempt: Attempt, { kind, operands }: Expectation): Promise<Expectation> {
  const variables = await attempt.variables();
  const fill = (operand: string): string =>
    asNumber(renderCode(operand, variables, { data: (value) => value }), operand);
  return { kind, operands: operands.map(fill) };
}

function isMet(expectation: Expectation, value: string | null, previous?: string): boolean {
  if (expectation.kind === 'true') return truthOf(value);
  return value !== null && holds(expectation, asNumber(value, msg('the_query')), previous);
}

async function read(attempt: Attempt, measurement: Measurement, { kind }: Expectation): Promise<Reading> {
  const { check, rule } = measurement;
  const connection = await attempt.connection(
    check.connection ?? ownConnectionOf(attempt.version.definition)!,
    SQL_CONNECTIONS,
  );
  const query = async (written: string): Promise<Rows> => {
    const sql = withoutValuesInComments(written, 'sql');
    const variables = await attempt.variables(plainInSql(sql, connection.type));
    const statements = bindValues(sql, connection.type, variables, await attempt.secrets(sql));
    attempt.log.line(renderCode(sql, variables, { data: (_, name) => `\${${name}}` }).trim());
    return runSql({ connection, statements, keepRows: MAX_OFFENDING_ROWS }, attempt);
  };

  if (!rule) {
    const rows = await query(check.query ?? (await attempt.readText(check.file!)));
    const value = firstCellOf(rows) ?? null;
    return kind === 'no_rows' ? { value: String(rows.count), offending: rows } : { value };
  }
  const variables = await attempt.variables();
  const data = (value: string, name: string): string =>
    variableNamedBy(name) && fitsQuotedName(value) ? value : refuseData(value, name);
  const rows = rowsOfRule(measurement, connection.type, (name) => renderCode(name, variables, { data }));
  // The database counts, so that a table full of bad rows is not sent to the worker.
  const value = firstCellOf(await query(`SELECT count(*) AS n FROM (${rows}) counted`))!;
  return kind === 'no_rows' && value !== '0'
    ? { value, offending: await query(`${rows} LIMIT ${MAX_OFFENDING_ROWS}`) }
    : { value };
}

function faultOf({ rule }: Measurement, { value, offending }: Reading, expected: string): Message {
  if (!offending) return msg('check_measured', { value: value ?? 'NULL', expected });
  return msg(rule === 'unique' ? 'check_found_repeats' : 'check_found_rows', { count: Number(value) });
}

function shown({ log }: Attempt, { columns, rows }: Rows): OffendingRows {
  const cellOf = (cell: unknown): string => log.storable(textOf(cell), CELL_LENGTH);
  return {
    columns: columns.slice(0, MAX_OFFENDING_COLUMNS).map(cellOf),
    rows: rows.map((row) =>
      row.slice(0, MAX_OFFENDING_COLUMNS).map((cell) => (cell === null ? null : cellOf(cell))),
    ),
  };
}
