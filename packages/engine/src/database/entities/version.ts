import type { GitRevision } from '@daywheel/core/api/git-revision';
import type { NamedTables } from '@daywheel/core/definition/tables/named-tables';
import type { On, TaskDefinition } from '@daywheel/core/definition/task';
import type { ScheduleSpec } from '@daywheel/core/schedule/schedule';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

type Rule = NonNullable<TaskDefinition['depends_on']>[number];

/** A dependency with its name or output resolved to a task. */
export interface Upstream extends Pick<Rule, 'match' | 'offset' | 'on'> {
  taskId: number;
  /** It was inferred from this table, which the upstream writes. */
  table?: string;
}

/** An immutable definition. The columns from `type` on repeat parts of it, for SQL to read. */
@Entity('version')
export class Version {
  @PrimaryGeneratedColumn({ type: 'int' }) id!: number;
  @Column('int') taskId!: number;
  /** It was stored for a test run of a draft, and was never published. */
  @Column('boolean') isDraft!: boolean;
  /** Published versions are numbered from 1. */
  @Column('int', { nullable: true }) number!: number | null;
  @Column('jsonb') definition!: TaskDefinition;
  @Column('text') timezone!: string;
  /** The file that defines the task; its folder is where the task runs. */
  @Column('text', { nullable: true }) source!: string | null;
  /** The files that the task can read. */
  @Column('text', { nullable: true }) bundleHash!: string | null;
  @Column('jsonb', { nullable: true }) revision!: GitRevision | null;
  @Column('jsonb') upstreams!: Upstream[];
  @Column('text') createdBy!: string;
  /** The second person, where a publish needs one. */
  @Column('text', { nullable: true }) approvedBy!: string | null;
  @Column('bigint') createdAt!: number;
  @Column('text') type!: string;
  @Column('text', { nullable: true }) frequency!: 'minute' | 'hour' | 'day' | null;
  @Column('text', { array: true }) outputs!: string[];
  @Column('text', { array: true, nullable: true }) connections!: string[] | null;
  @Column('text') pool!: string;
  @Column('smallint') priority!: number;
  @Column('int') maxActive!: number;
  @Column('bigint') waitTimeout!: number;
  @Column('text') rerunMode!: 'always' | 'on_failure' | 'never';
  @Column('int') rerunTimes!: number;
  @Column('bigint') rerunInterval!: number;
  @Column('boolean') skipOnOvertime!: boolean;
  @Column('bigint', { nullable: true }) skipDelayedBy!: number | null;
  @Column('boolean') slaFail!: boolean;
  @Column('boolean') hasWhen!: boolean;
  /** By upstream task id, each `on` other than `success`. Null if there is none. */
  @Column('jsonb', { nullable: true }) onByUpstream!: Record<number, On> | null;
  /** What `schedule: upstream` stands for. */
  @Column('jsonb', { nullable: true }) followedSchedule!: ScheduleSpec | null;
  /** Null without `wait_for`. */
  @Column('bigint', { nullable: true }) probeEvery!: number | null;
  /** Null if it names none. The current version's are read again when a connection changes. */
  @Column('jsonb', { nullable: true }) tables!: NamedTables | null;
  /** A stored message: why some of its tables are not known. */
  @Column('text', { nullable: true }) tablesUnknown!: string | null;
}
