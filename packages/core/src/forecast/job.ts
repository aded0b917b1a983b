import type { On } from '../definition/task';
import type { InstanceState } from '../lifecycle/states';

/** Each of these keeps an instance, and everything that waits for it, from ending. */
export const OBSTACLES = [
  'failed',
  'skipped',
  'paused',
  'missing',
  'no_worker',
  'pool_reserved',
  'project_limit',
  'connection_limit',
  'probe_failed',
  'will_skip',
  'will_time_out',
] as const;
/** With any of these, the forecast gives only a lower bound. */
export const DOUBTS = ['no_history', 'data', 'signal', 'not_generated', 'not_covered'] as const;
export type CauseKind = (typeof OBSTACLES)[number] | (typeof DOUBTS)[number];

/** Why there is no expected time, and where that begins. */
export interface Cause {
  kind: CauseKind;
  root: Leg;
}

/** One instance on a critical path, past or forecast. */
export interface Leg {
  /** Null, as is the state, for a slot that has no instance. */
  id: number | null;
  state: InstanceState | null;
  taskId: number;
  planTime: number;
  /** When it could have started, with no upstream to wait for. */
  dueAt: number;
  start: number | null;
  end: number | null;
  /** How long its task usually takes. */
  usual: number | null;
  /** The upstream that it waited for last, if that ended after it was due. */
  after: Leg | null;
  cause: Cause | null;
}

/** What the simulation is told of an unfinished instance. It fills in `start`, `end`, `after` and `cause`. */
export interface Job extends Leg {
  /** Its plan time, or the end of its rerun delay. */
  notBefore: number;
  /** When its present attempt began. */
  runningSince: number | null;
  /** Null if it needs no worker. */
  pool: string | null;
  projectId: number;
  /** Each as `connectionKey` gives it. */
  connections: readonly string[];
  priority: number;
  maxActive: number;
  skipOnOvertime: boolean;
  skipsAt: number;
  timesOutAt: number;
  backfill: number | null;
  lane: number;
  admitted: boolean;
  deadline: number | null;
  margin: number;
  unmet: number;
  downstreams: Job[];
  /** By upstream task, each `on` other than `success`. */
  onByUpstream: Partial<Record<number, On>> | null;
}

export const connectionKey = (projectId: number, name: string): string => `${projectId}/${name}`;

const NONE: readonly string[] = [];

type Given = Pick<Job, 'id' | 'state' | 'taskId' | 'planTime'> & Partial<Job>;

export function createJob(given: Given): Job {
  return {
    id: given.id,
    state: given.state,
    taskId: given.taskId,
    planTime: given.planTime,
    dueAt: given.dueAt ?? given.planTime,
    start: given.start ?? null,
    end: null,
    usual: given.usual ?? null,
    after: null,
    cause: null,
    notBefore: given.notBefore ?? given.planTime,
    runningSince: given.runningSince ?? null,
    pool: given.pool ?? null,
    projectId: given.projectId ?? 0,
    connections: given.connections ?? NONE,
    priority: given.priority ?? 0,
    maxActive: given.maxActive ?? Infinity,
    skipOnOvertime: given.skipOnOvertime ?? false,
    skipsAt: given.skipsAt ?? Infinity,
    timesOutAt: given.timesOutAt ?? Infinity,
    backfill: given.backfill ?? null,
    lane: given.lane ?? 0,
    admitted: given.admitted ?? true,
    deadline: given.deadline ?? null,
    margin: given.margin ?? 0,
    unmet: 0,
    downstreams: [],
    onByUpstream: given.onByUpstream ?? null,
  };
}

export function link(upstream: Job, downstream: Job): void {
  upstream.downstreams.push(downstream);
  downstream.unmet++;
}

export function isBlocked({ cause }: Pick<Leg, 'cause'>): boolean {
  return cause !== null && (OBSTACLES as readonly CauseKind[]).includes(cause.kind);
}

/** It will never run, and has no deadline to miss. */
export function willBeSkipped(leg: Leg): boolean {
  return leg.cause?.kind === 'will_skip' && leg.cause.root === leg;
}
