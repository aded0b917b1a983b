import { type Timer, TIMERS } from '@daywheel/core/lifecycle/outcome';
import {
  INSTANCE_KINDS,
  INSTANCE_STATES,
  type InstanceKind,
  type InstanceState,
  type PauseReason,
  type Reason,
} from '@daywheel/core/lifecycle/states';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** One run of a task for one slot. Read it here; only `transitions/` changes its state. */
@Entity('instance')
export class Instance {
  @PrimaryGeneratedColumn({ type: 'bigint' }) id!: number;
  @Column('int') projectId!: number;
  @Column('int') taskId!: number;
  @Column('int') versionId!: number;
  @Column('enum', { enum: INSTANCE_KINDS, enumName: 'instance_kind' }) kind!: InstanceKind;
  /** The instances that it was started with: see `lifecycle/run-groups.ts`. */
  @Column('bigint') runGroupId!: number;
  /** Set on a workflow's steps. */
  @Column('bigint', { nullable: true }) parentId!: number | null;
  @Column('bigint') planTime!: number;
  @Column('bigint') sessionTime!: number;
  /** The plan time's date in the task's zone. */
  @Column('date') planDate!: string;
  @Column('enum', { enum: INSTANCE_STATES, enumName: 'instance_state' }) state!: InstanceState;
  @Column('text', { nullable: true }) reason!: Reason | null;
  @Column('boolean') paused!: boolean;
  /** A step has none of its own: it is paused with its run. */
  @Column('text', { array: true }) pausedFor!: PauseReason[];
  /** Its task went offline, or its backfill was cancelled, while it ran, so no attempt is rerun automatically. */
  @Column('boolean') calledOff!: boolean;
  /** How many of its dependencies are not met. */
  @Column('int') unmet!: number;
  /** A condition above or below it concerns it: see `lifecycle/dependencies/conditions.ts`. */
  @Column('boolean') nearCondition!: boolean;
  /** False while a backfill keeps it back. */
  @Column('boolean') admitted!: boolean;
  /** The group of instances among which a backfill limits how many run at once. */
  @Column('int', { nullable: true }) lane!: number | null;
  /** Whether a backfill's success meets the dependencies on its scheduled slot. */
  @Column('boolean') standsIn!: boolean;
  /** Ready, but kept back by `max_active` or by another run of its slot. */
  @Column('boolean') held!: boolean;
  /** The plan time, or the time of the next automatic rerun. */
  @Column('bigint') notBefore!: number;
  /** Its creation, resume, rerun or admission, whichever came last, moved on by any downtime since. */
  @Column('bigint') waitSince!: number;
  /** When the scheduler next looks at it unprompted. */
  @Column('bigint', { nullable: true }) dueAt!: number | null;
  /** What `dueAt` stands for, while it is running. */
  @Column('enum', { enum: TIMERS, enumName: 'instance_timer', nullable: true }) timer!: Timer | null;
  /** The deadline, until it is met or missed. */
  @Column('bigint', { nullable: true }) slaAt!: number | null;
  @Column('boolean') slaMissed!: boolean;
  /** The deadline that passed before it had a success. */
  @Column('bigint', { nullable: true }) missedDeadline!: number | null;
  @Column('boolean') isRerun!: boolean;
  @Column('int') attempts!: number;
  @Column('int') autoReruns!: number;
  @Column('text') pool!: string;
  @Column('smallint') priority!: number;
  /** What it needs of a worker, as found for `needsVersion`: see `scheduling/dispatch/needs.ts`. */
  @Column('smallint', { nullable: true }) needs!: number | null;
  @Column('int', { nullable: true }) needsVersion!: number | null;
  @Column('jsonb', { nullable: true }) params!: Record<string, string> | null;
  @Column('bigint') createdAt!: number;
  @Column('bigint') changedAt!: number;
  @Column('bigint', { nullable: true }) startedAt!: number | null;
  @Column('bigint', { nullable: true }) endedAt!: number | null;
}
