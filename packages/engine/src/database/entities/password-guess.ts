import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** A password that was wrong, or is still being checked. */
@Entity('password_guess')
export class PasswordGuess {
  @PrimaryGeneratedColumn({ type: 'bigint' }) id!: number;
  @Column('text') nameHash!: string;
  @Column('text') address!: string;
  @Column('bigint') at!: number;
}
