import { type Config, type Value, withoutKeys } from './config';

export const OPERATOR_STRUCTURE_KEYS = ['_type', '_command', '_do', '_else_do', '_env'];
export const GROUP_KEYS = [
  '_after',
  '_background',
  '_check',
  '_disable',
  '_error',
  '_export',
  '_parallel',
  '_retry',
];
/** They describe the workflow as a task, and mean nothing where its file is called or included. */
export const SETTING_KEYS = ['timezone', 'schedule', 'sla', 'depends_on'];
/** The keys under `sla:` that are not part of its steps. */
export const SLA_KEYS = ['time', 'duration', 'alert', 'fail'];
/** Each holds a step of its own, which is evaluated only when it starts. */
export const NESTED_STEP_KEYS = ['_do', '_else_do', '_check', '_error'];

/** Steps that nobody names. Digdag's names for them show in `task_name`. */
export const SUB_STEP = '^sub';
export const CHECK_STEP = '^check';
/** Makes the `checks` of the task that a workflow is. */
export const DATA_CHECKS_STEP = '^checks';
export const ERROR_STEP = '^error';
export const SLA_STEP = '^sla';

export const isStepName = (key: string): boolean => key.startsWith('+');
export const isOperatorKey = (key: string): boolean => key.endsWith('>') && !isStepName(key);

export interface OperatorCall {
  /** Without the `>`. */
  name: string;
  /** The key that names it. */
  key: string;
  command: Value;
}

/** Null for a group. */
export function operatorOf(step: Config): OperatorCall | null {
  if (typeof step._type === 'string')
    return { name: step._type, key: '_type', command: step._command ?? null };
  const key = Object.keys(step).find(isOperatorKey);
  return key === undefined ? null : { name: key.slice(0, -1), key, command: step[key] ?? null };
}

export function isTrue(value: Value | undefined): boolean {
  return value === true || (typeof value === 'string' && value.toLowerCase() === 'true');
}

/** A workflow file as the group at the root of a run. */
export function rootStepOf(file: Config): Config {
  return withoutKeys(file, (key) => SETTING_KEYS.includes(key));
}

export function slaStepOf(sla: Config): Config {
  return withoutKeys(sla, (key) => SLA_KEYS.includes(key));
}
