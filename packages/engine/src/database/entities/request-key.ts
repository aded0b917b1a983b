import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The first request that came with an `Idempotency-Key`. */
@Entity('request_key')
export class RequestKey {
  @PrimaryColumn('text') id!: string;
  @Column('text') requestHash!: string;
  @Column('bigint') createdAt!: number;
  /** Until then, a repeat waits for the answer. */
  @Column('bigint') awaitedUntil!: number;
  /** Encrypted, and null until the request has succeeded. */
  @Column('bytea', { nullable: true }) answer!: Buffer | null;
}
