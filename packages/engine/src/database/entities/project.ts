import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** A namespace with a time zone, members, connections and secrets. It has a row for each of its environments. */
@Entity('project')
export class Project {
  @PrimaryGeneratedColumn({ type: 'int' }) id!: number;
  @Column('text') name!: string;
  @Column('text') environment!: string;
  @Column('text') timezone!: string;
  /** The local time, as HH:MM, at which tomorrow's instances are made. */
  @Column('text') generateAt!: string;
  @Column('bigint') createdAt!: number;
}
