import type pg from 'pg';
import { Transaction } from '../database/transaction';
import type { Reaction } from './reactions';

/** The transaction in which instances change. It carries the features' reactions, which run inside it. */
export class Tx extends Transaction {
  constructor(
    client: pg.PoolClient,
    clock: { now(): number },
    readonly reactions: readonly Reaction[],
  ) {
    super(client, clock);
  }
}
