import type { FormerName } from '@daywheel/core/definition/former-names';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** A namespace with a time zone, members, connections and secrets. It has a row for each of its environments. */
@Entity('project')
export class Project {
  @PrimaryGeneratedColumn({ type: 'int' }) id!: number;
  @Column('text') name!: string;
  @Column('jsonb', { nullable: true }) formerNames!: FormerName[] | null;
  @Column('text') environment!: string;
  @Column('text') timezone!: string;
  /** The local time, as HH:MM, at which tomorrow's instances are made. */
  @Column('text') generateAt!: string;
  /** While they are off, its schedules make no instances. They are always on in prod. */
  @Column('boolean') schedulesOn!: boolean;
  @Column('bigint') createdAt!: number;
  @Column('bigint', { nullable: true }) archivedAt!: number | null;
}
