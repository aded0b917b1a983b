import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** A user. Accounts are disabled, never deleted, so that a name in the history stays one person's. */
@Entity('account')
export class Account {
  @PrimaryGeneratedColumn({ type: 'int' }) id!: number;
  @Column('text') name!: string;
  @Column('text') passwordHash!: string;
  @Column('boolean') siteAdmin!: boolean;
  @Column('boolean') disabled!: boolean;
  @Column('bigint') createdAt!: number;
}
