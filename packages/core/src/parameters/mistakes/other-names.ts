// The variables of other schedulers, each with what to write in its place.

export interface OtherName {
  scheduler: string;
  /** Missing where we have nothing like it. */
  ours?: string;
}

type Table = [pattern: RegExp, scheduler: string, ours?: string][];

// Airflow 2 dates a run by the start of the period that has just ended, and Airflow 3 by its own time.
const eitherPeriod = (part: string): string =>
  `\${last_session_${part}} for the period that has just ended, or \${session_${part}} for the run's own`;

/** What stands in `{{ }}`. */
const IN_DOUBLE_BRACES: Table = [
  [/^(ds_nodash\b|(logical_date|execution_date) *\| *ds_nodash)/, 'Airflow', eitherPeriod('date_compact')],
  [/^(ds\b|(logical_date|execution_date) *\| *ds\b)/, 'Airflow', eitherPeriod('date')],
  [/^(ts|logical_date|execution_date|data_interval_start)\b/, 'Airflow', eitherPeriod('time')],
  [/^ts_nodash(_with_tz)?\b/, 'Airflow', "$[yyyyMMdd'T'HHmmss]"],
  [/^(data_interval_end|next_execution_date)\b/, 'Airflow', '${session_time}'],
  [/^next_ds\b/, 'Airflow', '${session_date}'],
  [/^next_ds_nodash\b/, 'Airflow', '${session_date_compact}'],
  [/^(prev|yesterday|tomorrow)_ds\b/, 'Airflow', 'a date with an offset, such as $[yyyy-MM-dd, -1d]'],
  [/^(prev|yesterday|tomorrow)_ds_nodash\b/, 'Airflow', 'a date with an offset, such as $[yyyyMMdd, -1d]'],
  [/^prev_\w+_success\b/, 'Airflow', '${last_succeeded_session_time}'],
  [/^(prev_execution_date\b|macros\.)/, 'Airflow', 'a date with an offset, such as $[yyyy-MM-dd, -7d]'],
  [/^(params|dag_run\.conf|var\.(value|json))[.[]/, 'Airflow', '${name}, and declare it under params'],
  [/^conn\./, 'Airflow', '${secret:name}'],
  [/^(run_id|task_instance_key_str)\b/, 'Airflow', '${attempt_id}'],
  [/^(dag\.dag_id|(task|ti|task_instance)\.task_id)\b/, 'Airflow', '${sys_task_name}'],
  [/^(dag_run|ti|task_instance)\./, 'Airflow'],
  [/^(trigger\.date|execution\.startDate)\b/, 'Kestra', '${session_time}'],
  [/^workflow\.(scheduledTime|creationTimestamp)\b/, 'Argo', '${session_time}'],
  [/^job\.(start_time|trigger\.time)\./, 'Databricks', 'a date such as $[yyyy-MM-dd]'],
];

/** A script may hand these to dbt itself, so they count in SQL alone. */
const DBT: Table = [
  [/^((ref|source) *\(|this\b)/, 'dbt', "the table's name"],
  [/^var *\(/, 'dbt', '${name}, and declare it under params'],
  [/^env_var *\(/, 'dbt', '${name} or ${secret:name}'],
  [/^run_started_at\b/, 'dbt', '${session_time}'],
  [/^(config *\(|target\.|adapter\.|dbt(_\w+)?\.)/, 'dbt'],
];

/** What stands in `${ }`. */
const AFTER_DOLLAR: Table = [
  [/^system\.biz\.date\b/, 'DolphinScheduler', '${bizdate}'],
  [/^system\.biz\.curdate\b/, 'DolphinScheduler', '$[yyyyMMdd]'],
  [/^system\.datetime\b/, 'DolphinScheduler', '$[yyyyMMddHHmmss]'],
  [/^system\.(task|workflow|project)\./, 'DolphinScheduler', '${sys_task_name} or ${attempt_id}'],
  [/^bdp\.system\.bizdate/, 'DataWorks', '${bizdate}'],
  [/^(bdp\.system\.)?cyctime$/, 'DataWorks', '$[yyyyMMddHHmmss]'],
  [/^gmtdate$/, 'DataWorks', '$[yyyyMMdd]'],
  [/^bizmonth$/, 'DataWorks', '$[yyyyMM, -1mon]'],
  [/^azkaban\./, 'Azkaban', 'a date such as $[yyyy-MM-dd]'],
  [/^(coord|wf):\w+\(/, 'Oozie', 'a date such as $[yyyy-MM-dd]'],
  [/^ *moment\(/, 'a .dig workflow', 'a date such as $[yyyy-MM-dd, -1d]'],
  [/^session_(uuid|id)$/, 'a .dig workflow', '${attempt_id}'],
];

function find(table: Table, text: string): OtherName | undefined {
  const row = table.find(([pattern]) => pattern.test(text));
  return row && { scheduler: row[1], ours: row[2] };
}

export const otherInDoubleBraces = (text: string, isSql: boolean): OtherName | undefined =>
  find(IN_DOUBLE_BRACES, text) ?? (isSql ? find(DBT, text) : undefined);

export const otherAfterDollar = (text: string): OtherName | undefined => find(AFTER_DOLLAR, text);
