import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** A user or a service account. Accounts are disabled, never deleted, so that a name in the history stays one person's. */
@Entity('account')
export class Account {
  @PrimaryGeneratedColumn({ type: 'int' }) id!: number;
  @Column('text') name!: string;
  /** Empty if they have no password. */
  @Column('text') passwordHash!: string;
  /** By hand, or by a group. */
  @Column('boolean') siteAdmin!: boolean;
  @Column('boolean') adminByHand!: boolean;
  @Column('boolean') disabled!: boolean;
  @Column('bigint') createdAt!: number;
  /** What a service account is called in its project. Null for a person. */
  @Column('text', { nullable: true }) serviceName!: string | null;
  /** A service account's project, until that is deleted. */
  @Column('int', { nullable: true }) serviceOf!: number | null;
  /** The user who has taken over this disabled user's tasks. */
  @Column('text', { nullable: true }) successor!: string | null;
  /** Until then their password works, even if passwords are switched off. */
  @Column('bigint', { nullable: true }) recoversUntil!: number | null;
}
