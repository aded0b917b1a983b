import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** One request that changed something, or tried to. */
@Entity('audit_entry')
export class AuditEntry {
  @PrimaryGeneratedColumn({ type: 'bigint' }) id!: number;
  @Column('bigint') at!: number;
  @Column('text') user!: string;
  @Column('text') address!: string;
  /** Its name at the time. */
  @Column('text', { nullable: true }) project!: string | null;
  @Column('int', { nullable: true }) projectId!: number | null;
  @Column('text') environment!: string;
  @Column('text') route!: string;
  @Column('json') target!: object;
  @Column('smallint') status!: number;
}
