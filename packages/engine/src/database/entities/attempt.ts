import type { FailureReason } from '@daywheel/core/lifecycle/states';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** One execution of an instance. */
@Entity('attempt')
export class Attempt {
  @PrimaryGeneratedColumn({ type: 'bigint' }) id!: number;
  @Column('bigint') instanceId!: number;
  @Column('int') number!: number;
  @Column('int') versionId!: number;
  @Column('int') workerId!: number;
  @Column('bigint') startedAt!: number;
  @Column('bigint', { nullable: true }) endedAt!: number | null;
  @Column('int', { nullable: true }) exitCode!: number | null;
  @Column('text', { nullable: true }) reason!: FailureReason | null;
  @Column('text', { nullable: true }) message!: string | null;
  @Column('text', { nullable: true }) code!: string | null;
  /** Why its worker has been told to kill it. */
  @Column('text', { nullable: true }) stopFor!: 'kill' | 'rerun' | null;
}
