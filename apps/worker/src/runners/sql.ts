import { SQL_CONNECTIONS } from '@daywheel/core/definition/types/sql';
import type { SettingsOf } from '@daywheel/core/definition/types/table';
import { renderCode, withoutValuesInComments } from '@daywheel/core/parameters/render';
import { plainInSql } from '@daywheel/core/parameters/variables';
import type { Attempt, Runner } from '../attempt';
import { bindValues } from '../sql/bind';
import { firstRowValues, type Rows } from '../sql/results';
import { runSql } from '../sql/run-sql';
import { valuesWithinLimit } from '../files/values/given';

export const runSqlTask: Runner<'sql'> = async (attempt, settings) => {
  const rows = await queryForTask(attempt, settings, 1);
  return { values: valuesWithinLimit(firstRowValues(rows), attempt.log) };
};

/** Gives the first `keepRows` rows of the last result. */
export async function queryForTask(
  attempt: Attempt,
  settings: SettingsOf<'sql'>,
  keepRows: number,
): Promise<Rows> {
  const sql = withoutValuesInComments(settings.query ?? (await attempt.readText(settings.file!)), 'sql');
  const shown = await attempt.variables(plainInSql(sql));
  const secret = await attempt.taskSecrets();
  attempt.showCode(renderCode(sql, shown, { data: (_, name) => `\${${name}}` }));

  const connection = await attempt.connection(settings.connection, SQL_CONNECTIONS);
  const variables = await attempt.variables(plainInSql(sql, connection.type));
  return runSql(
    { connection, statements: bindValues(sql, connection.type, variables, secret), keepRows },
    attempt,
  );
}
