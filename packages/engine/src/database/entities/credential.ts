import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** A browser's session or an API token. Only a hash of the secret is kept. */
@Entity('credential')
export class Credential {
  @PrimaryGeneratedColumn({ type: 'int' }) id!: number;
  @Column('int') accountId!: number;
  @Column('text') kind!: 'session' | 'token';
  @Column('text') name!: string;
  @Column('text') hash!: string;
  @Column('bigint') createdAt!: number;
  @Column('bigint', { nullable: true }) expiresAt!: number | null;
  @Column('bigint', { nullable: true }) lastUsedAt!: number | null;
  /** Who made this token for another account, and so has seen it. */
  @Column('text', { nullable: true }) issuedBy!: string | null;
}
