import type { Actor } from '@daywheel/core/actor';
import type { Queryable } from '../../database/connection';
import type { Tx } from '../../lifecycle/tx';
import type { Snapshot } from './snapshot';

/** It may be copied to another thread, so apart from `actor` it holds only data. */
export interface ChangeRequest {
  actor: Actor;
  /** Whose members may see the change. Absent while the project does not exist. */
  projectId?: number;
  dryRun?: boolean;
}

/** `decision` and `batches` are stored with `v8.serialize`: maps and buffers survive, but classes and functions do not. */
export interface Plan<Answer, Decision, Batch> {
  /** What the user is told, of a preview and of the real thing. JSON, with messages anywhere in it. */
  answer: Answer;
  /** The tasks that it changes. They are frozen from the decision until the last batch, unless one turn does both and there is one batch. */
  taskIds: number[];
  /** Other tasks that the plan relies on. Changes to them take turns with this one, but they go on running. */
  assumedTaskIds?: number[];
  /** Names for anything else that it changes or relies on. Changes that share one take turns. */
  keys?: string[];
  /** What `commit` and every batch need. It is read in each turn, so keep it small. */
  decision: Decision;
  /** In order, each for one turn of about 50 ms. A preview does not iterate over them. */
  batches: Iterable<Batch>;
  /** Stores bulky things that are harmless if the change is never decided, such as files. */
  prepare?(db: Queryable): Promise<void>;
}

export interface UnderWay<Decision> {
  decision: Decision;
  /** Freezes tasks that had no id when the change was planned. */
  freeze(taskIds: number[]): Promise<void>;
}

export interface Abandoned<Decision> {
  decision: Decision;
  /** The ids of its frozen tasks, as a multirange. */
  frozen: string;
  /** Who abandons it. */
  actor: string;
}

/**
 * One kind of change. A small request is planned and carried out in a single transaction. A large one is
 * planned from a snapshot, decided in one short turn of the writer, and carried out a batch at a time.
 */
export interface ChangeKind<Request extends ChangeRequest, Answer extends object, Decision, Batch> {
  /** Its name in `features/change-kinds.ts`. */
  name: string;
  /** Only reads, and may be called again. Whatever is refused must be refused here or in `commit`. */
  plan(snapshot: Snapshot, request: Request): Promise<Plan<Answer, Decision, Batch>>;
  /**
   * The decision. No other change has touched the plan's tasks or keys since its snapshot. Throws `StalePlan` if
   * anything else that it relies on has changed. May return the decision with more in it, such as a new id.
   */
  commit?(tx: Tx, decision: Decision): Promise<Decision | void>;
  /**
   * One turn. Instances may have moved on, or been generated, since the plan. It may return a batch that takes this
   * one's place, to go on from where it stopped.
   */
  carryOut(tx: Tx, batch: Batch, change: UnderWay<Decision>): Promise<Batch | void>;
  /** The last turn, in which the tasks thaw. What it returns replaces those fields of the answer. */
  finish?(tx: Tx, decision: Decision): Promise<Partial<Answer> | void>;
  /** The remaining batches are dropped, because one keeps failing. Leaves what is half done in a safe state. */
  abandon?(tx: Tx, change: Abandoned<Decision>): Promise<void>;
}

export type AnyKind = ChangeKind<ChangeRequest, object, unknown, unknown>;

/** Each kind is loaded when it is first needed, since some bring large libraries. */
export type ChangeKinds = Record<string, () => Promise<AnyKind>>;

/** Has the request planned again. */
export class StalePlan extends Error {}
