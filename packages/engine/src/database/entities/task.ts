import type { FormerName } from '@daywheel/core/definition/former-names';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import type { TaskState } from '@daywheel/core/lifecycle/states';
import type { Timeline } from '@daywheel/core/schedule/timeline';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** Code and its scheduling settings: one draft, and numbered versions. */
@Entity('task')
export class Task {
  @PrimaryGeneratedColumn({ type: 'int' }) id!: number;
  @Column('int') projectId!: number;
  @Column('text') name!: string;
  @Column('jsonb', { nullable: true }) formerNames!: FormerName[] | null;
  @Column('text') state!: TaskState;
  /** Unpublished edits; null when there are none. */
  @Column('jsonb', { nullable: true }) draft!: TaskDefinition | null;
  @Column('int') draftRevision!: number;
  /** The latest published version. */
  @Column('int', { nullable: true }) versionId!: number | null;
  /** The latest version's owner and tags, for filters to read. */
  @Column('text', { nullable: true }) owner!: string | null;
  @Column('text', { array: true, nullable: true }) tags!: string[] | null;
  /** Which schedule and version number hold at each time. */
  @Column('jsonb') timeline!: Timeline;
  /** Every scheduled instance planned before this exists. */
  @Column('bigint', { nullable: true }) generatedUntil!: number | null;
  @Column('bigint', { nullable: true }) generateDueAt!: number | null;
  @Column('text', { nullable: true }) generationError!: string | null;
  /** Retention may have removed instances planned before this. */
  @Column('bigint', { nullable: true }) prunedBefore!: number | null;
  @Column('bigint') createdAt!: number;
}
