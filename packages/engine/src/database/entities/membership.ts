import type { Member } from '@daywheel/core/api/accounts';
import { Column, Entity, JoinColumn, ManyToOne, PrimaryColumn } from 'typeorm';
import { Account } from './account';

/** A user's role in a project. */
@Entity('member')
export class Membership {
  @PrimaryColumn('int') accountId!: number;
  @PrimaryColumn('int') projectId!: number;
  /** The highest of `roleByHand` and what their groups give. */
  @Column('text') role!: Member['role'];
  @Column('text', { nullable: true }) roleByHand!: Member['role'] | null;
  @ManyToOne(() => Account) @JoinColumn({ name: 'account_id' }) account?: Account;
}
