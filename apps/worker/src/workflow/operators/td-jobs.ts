import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { SECOND } from '@daywheel/core/time/duration';
import { parseTime } from '@daywheel/core/time/zone';
import { writeJson } from '@daywheel/core/json';
import { type Config, textOf } from '@daywheel/workflow/config';
import { anyMap } from '@daywheel/workflow/operators/fields';
import type { OptionsOf } from '@daywheel/workflow/operators/table';
import { isLoadFile } from '@daywheel/workflow/operators/treasure-data';
import { s3Secret } from '../aws-secrets';
import { parseTable } from '../sql-text';
import type { Operator, StepResult, StepRun } from '../step-run';
import { serviceFor } from '../treasure-data/connect';
import type { EndedJob, JobRequest } from '../treasure-data/jobs';
import { exportResult } from '../treasure-data/result-export';
import { loadConfigOf, resultFields } from '../treasure-data/secret-settings';
import { lastJob, storedOf } from '../treasure-data/stored';

// The operators that start a job which only Treasure Data itself can run.

const seconds = (time: number): number => Math.floor(time / SECOND);
const ended = ({ id, count }: EndedJob): StepResult => ({ stored: { td: lastJob(id, count) } });

export const runTdLoad: Operator = async (run) => {
  const options = run.step.options('td_load');
  const source = loadSourceOf(run, options);
  const service = await serviceFor(run, options);
  if ('name' in source) {
    const scheduled_time = String(seconds(run.attempt.claim.sessionTime));
    return ended(
      await service.jobs.start({
        path: ['bulk_loads', source.name, 'jobs'],
        subject: source.name,
        about: `for the saved load ${source.name}`,
        call: (domain_key) => ({ json: { scheduled_time, domain_key } }),
      }),
    );
  }
  if (!options.table) throw new Refusal('invalid', msg('td_load_needs_table'));
  const { database, table } = service.resolve(parseTable(options.table));
  const written = await loadConfigOf(run, source);
  run.attempt.showCode(writeJson(written, { indent: 2 }));
  const config = await run.withSecrets(written);
  return ended(
    await service.jobs.start({
      path: ['job', 'issue', 'bulkload', database],
      subject: `${database}.${table}`,
      about: `which loads ${database}.${table}`,
      call: (domain_key) => ({ query: { query: '', table, priority: 0, domain_key }, json: { config } }),
    }),
  );
};

function loadSourceOf(
  { step }: StepRun,
  { _command, config, name }: OptionsOf<'td_load'>,
): { file: string } | { config: Config } | { name: string } {
  if (_command) return isLoadFile(_command) ? { file: _command } : { name: _command };
  // The step's own option wins over a variable that happens to have the other's name.
  const isNamed = name !== undefined && (config === undefined || 'name' in step.config);
  const isConfigured = config !== undefined && (name === undefined || 'config' in step.config);
  if (isNamed === isConfigured) throw new Refusal('invalid', msg('td_load_needs_one'));
  if (isNamed) return { name: textOf(name) };
  const parsed = anyMap.safeParse(config);
  if (!parsed.success) throw new Refusal('invalid', msg('td_load_needs_one'));
  return { config: parsed.data };
}

export const runTdRun: Operator = async (run) => {
  const options = run.step.options('td_run');
  const { claim, version } = run.attempt;
  const time = options.session_time ? parseTime(options.session_time, version.timezone) : claim.sessionTime;
  const service = await serviceFor(run, options);
  const job = await service.jobs.start(savedQuery(options._command, seconds(time)));
  if (options.preview) await service.previewResult(job);
  return { stored: await storedOf(run, options, (wanted) => service.resultOf(job, wanted)) };
};

function savedQuery(query: string | number, time: number): JobRequest {
  const named = { subject: String(query), about: `for the saved query ${query}` };
  if (typeof query === 'string')
    return {
      ...named,
      path: ['schedule', 'run', query, String(time)],
      call: (domain_key) => ({ fields: { domain_key } }),
    };
  const scheduled_time = new Date(time * SECOND).toISOString().replace('.000', '');
  return {
    ...named,
    path: ['queries', String(query), 'jobs'],
    call: (domain_key) => ({ version: 4, json: { scheduled_time, domain_key } }),
  };
}

export const runTdResultExport: Operator = async (run) => {
  const options = run.step.options('td_result_export');
  const { jobs } = await serviceFor(run, options);
  return ended(await exportResult(jobs, options.job_id, await resultFields(run, jobs.api, options)));
};

export const runTdTableExport: Operator = async (run) => {
  const options = run.step.options('td_table_export');
  const timeOf = (text: string): number =>
    /^\s*-?\d+\s*$/.test(text) ? Number(text) : seconds(parseTime(text, run.attempt.version.timezone));
  const [from, to] = [timeOf(options.from), timeOf(options.to)];
  const service = await serviceFor(run, options);
  const { database, table } = service.resolve(parseTable(options.table));
  const aws = await run.secretsOf('aws');
  const keyOf = (name: string): string => {
    const value = s3Secret(aws, name);
    if (value === undefined) throw new Refusal('not_found', msg('td_export_needs_secret', { name }));
    return value;
  };
  const fields = {
    from,
    to,
    file_format: options.file_format,
    storage_type: 's3',
    bucket: options.s3_bucket,
    file_prefix: options.s3_path_prefix,
    access_key_id: keyOf('access_key_id'),
    secret_access_key: keyOf('secret_access_key'),
    pool_name: options.hive_pool_name,
  };
  return ended(
    await service.jobs.start({
      path: ['export', 'run', database, table],
      subject: `${database}.${table}`,
      about: `which exports ${database}.${table} to s3://${fields.bucket}/${fields.file_prefix}`,
      call: (domain_key) => ({ fields: { ...fields, domain_key } }),
    }),
  );
};
