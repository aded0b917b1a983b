import type { WaitFor } from '@daywheel/core/definition/wait-for';
import { msg } from '@daywheel/core/messages/message';
import { runShell } from '../runners/shell';
import type { Probe, Verdict } from './probe';

/** The shell's statuses for a command that it could not start. */
const NOT_STARTED = [126, 127];
/** Answers which say that the request itself is wrong, and will not change when the data arrives. */
const REFUSING = [400, 401, 403, 405, 407];

async function probeShell(probe: Probe, script: string): Promise<Verdict> {
  const { reason, exitCode, message } = await runShell(probe, script);
  const status = exitCode ?? 0;
  probe.log.end();
  const output = probe.log.tail.trim();
  if (reason === 'error') return { outcome: 'broken', answer: message! };
  const outcome = NOT_STARTED.includes(status) ? 'broken' : reason ? 'not_yet' : 'met';
  return { outcome, answer: msg('probe_exited', { status, output }) };
}

async function probeHttp(probe: Probe, settings: NonNullable<WaitFor['http']>): Promise<Verdict> {
  const { sendTaskRequest } = await import('../runners/http');
  const { isExpected, status, statusText } = await sendTaskRequest(probe, settings).finally(() => {
    // Its headers and body are left out of what the instance is said to wait for.
    probe.code = probe.code?.split('\n')[0]!.replace(/^\w+ /, '') ?? null;
  });
  const outcome = isExpected ? 'met' : REFUSING.includes(status) ? 'broken' : 'not_yet';
  return { outcome, answer: msg('probe_server_answered', { status, statusText }) };
}

async function probeSql(probe: Probe, settings: NonNullable<WaitFor['sql']>): Promise<Verdict> {
  const { queryForTask } = await import('../runners/sql');
  const { firstCellOf, truthOf } = await import('../sql/first-cell');
  const value = firstCellOf(await queryForTask(probe, settings, 1));
  if (value === undefined) return { outcome: 'not_yet', answer: msg('query_gave_no_row') };
  return {
    outcome: truthOf(value) ? 'met' : 'not_yet',
    answer: msg('query_gave', { value: value ?? 'NULL' }),
  };
}

/** For all but a file. It throws if the probe cannot be made. */
export function probeSingly(probe: Probe): Promise<Verdict> {
  const { sql, http, shell } = probe.wait;
  if (sql) return probeSql(probe, sql);
  return http ? probeHttp(probe, http) : probeShell(probe, shell!);
}
