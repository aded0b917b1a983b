import { SQL_CONNECTIONS } from '@daywheel/core/definition/types/sql';
import { renderCode } from '@daywheel/core/parameters/render';
import { plainInSql } from '@daywheel/core/parameters/variables';
import type { Runner } from '../attempt';
import { bindValues } from '../sql/bind';
import { runSql } from '../sql/run-sql';

export const runSqlTask: Runner<'sql'> = async (attempt, settings) => {
  const sql = settings.query ?? (await attempt.readText(settings.file!));
  const variables = await attempt.variables(plainInSql(sql));
  const secret = await attempt.taskSecrets();
  attempt.showCode(renderCode(sql, variables, { data: (_, name) => `\${${name}}` }));

  const connection = await attempt.connection(settings.connection, SQL_CONNECTIONS);
  await runSql({ connection, statements: bindValues(sql, connection.type, variables, secret) }, attempt);
  return {};
};
