import type { Member } from '@daywheel/core/api/accounts';
import { Column, Entity, JoinColumn, ManyToOne, PrimaryColumn } from 'typeorm';
import { Account } from './account';

/** A user's role in a project. */
@Entity('member')
export class Membership {
  @PrimaryColumn('int') accountId!: number;
  @PrimaryColumn('int') projectId!: number;
  @Column('text') role!: Member['role'];
  @ManyToOne(() => Account) @JoinColumn({ name: 'account_id' }) account?: Account;
}
