// Each comment gives what the check must say of the line below it. It must say nothing of any other.
import { columns, type Queryable } from '@daywheel/engine/database/connection';
import type { Statement } from '@daywheel/engine/database/transaction';
import type { Tx } from '@daywheel/engine/lifecycle/tx';
import type { Engine } from '@daywheel/engine/runtime/engine';
import type pg from 'pg';

declare const db: Queryable;
declare const tx: Tx;
declare const engine: Engine;
declare const client: pg.Client;
declare const text: string;
declare const flag: boolean;

type Id = { id: number };

export async function schema() {
  await db.query('SELECT id FROM pet');
  // column "colour" does not exist
  await db.query('SELECT colour FROM pet');
  // relation "cat" does not exist
  await client.query('SELECT FROM cat');
  // relation "cat" does not exist
  await engine.orm.manager.query('LOCK cat');
  // syntax error
  await engine.query('SELEC 1');
  // no unique or exclusion constraint
  await db.query("INSERT INTO person (name) VALUES ('a') ON CONFLICT (name) DO NOTHING");
  // gives no value for pet.name
  await db.query('WITH added AS (INSERT INTO pet (age) VALUES (1)) SELECT');
}

export async function rows(): Promise<{ id: string }[]> {
  await db.query<{ id: number; kind: 'cat'; name?: string }>('SELECT id, kind FROM pet');
  // has "name", which the query does not return
  await db.query<Id & { name: string }>('SELECT id FROM pet');
  // returns "name", which the row type lacks
  await client.query<Id>('SELECT id, name FROM pet');
  // returns "id" twice
  await db.query<Id>('SELECT id, id FROM pet');
  // arrives as cat | dog
  await db.query<{ kind: 'cat' | 'fish' }>('SELECT kind FROM pet');
  // is numeric, which arrives as string
  await db.query<Id>('SELECT coalesce(sum(id), 0) AS id FROM pet');
  // is int8[], which arrives as string[]
  await db.query<{ ids: number[] }>('SELECT ARRAY(SELECT id FROM pet) AS ids');
  // is int8, which arrives as number
  return db.query('SELECT id FROM pet');
}

export async function nulls() {
  await db.query<Id>('SELECT age AS id FROM pet WHERE age > 1');
  await db.query<Id>('SELECT coalesce(age, 0) AS id FROM pet');
  await db.query<Id>('SELECT /* not null */ age AS id FROM pet');
  await db.query<Id>('SELECT max(id) AS id FROM pet GROUP BY kind');
  await db.query<Id>('SELECT o.id FROM pet JOIN person o ON o.id = owner_id');
  await db.query<Id>('UPDATE pet SET age = 1 RETURNING age AS id');
  await db.query<Id>('SELECT id FROM named_pet');
  // can be null
  await db.query<Id>('SELECT age AS id FROM named_pet');
  // can be null
  await db.query<Id>('SELECT age + 1 AS id FROM pet WHERE age > 1 OR id = 1');
  // can be null
  await db.query<Id>('SELECT o.id FROM pet LEFT JOIN person o ON o.id = owner_id');
  // can be null
  await db.query<Id>('SELECT b.age AS id FROM pet a, pet b WHERE a.age IS NOT NULL');
  // can be null
  await db.query<Id>('WITH old (id) AS (SELECT max(id) FROM pet) SELECT * FROM old');
  // can be null
  await db.query<Id>('SELECT id FROM pet UNION SELECT CASE WHEN true THEN 1 END');
  // can be null
  await db.query<Id>('UPDATE pet SET age = NULL WHERE age = 1 RETURNING age AS id');
}

const BY_IDS: Statement = { name: 'by_ids', text: 'SELECT id FROM pet WHERE id = ANY($1)' };

export async function parameters(pets: { id: number; name: string }[]) {
  await tx.run<Id>(BY_IDS, columns(pets, 'id'));
  // takes 1 parameters, but is given 2
  await tx.run<Id>(BY_IDS, columns(pets, 'id', 'id'));
  // $1 is int8[], but is given
  await tx.run<Id>(BY_IDS, columns(pets, 'name'));
  // $1 is int8[], but is given number
  await tx.run<Id>(BY_IDS, [pets.length]);
  // $1 is jsonb, but is given
  await db.query('SELECT $1::jsonb', [pets]);
  // prepared as "by_ids" too
  await tx.run({ name: 'by_ids', text: 'SELECT' }, []);
}

const select = (names: string[], { from = 'pet' }: { from?: string } = {}) =>
  `SELECT ${names.join()} FROM ${from}`;

function find<Row>(condition: string) {
  // column "nickname" does not exist; "id" is int8
  return db.query<Row>(`SELECT id FROM pet WHERE ${condition}`);
}

export async function fragments(column: 'id' | 'size', limit: number) {
  await db.query<Id>(`${select(['id'], { from: 'person' })} LIMIT ${limit}`);
  await find<Id>('true');
  await find<Id>("nickname = ''");
  await find<{ id: string }>('false');
  // column "height" does not exist
  await db.query(select(['id', flag ? 'name' : 'height']));
  // column "size" does not exist
  await db.query(`SELECT ${column} FROM pet`);
}

export async function unknownTexts(values: unknown[]) {
  // known only at run time
  await db.query(`SELECT ${text}`);
  let grown = 'SELECT id';
  grown += ' FROM cat';
  // `grown` is known only at run time
  await db.query(grown);
  const names = ['id'];
  names.push('colour');
  // `names` is known only at run time
  await db.query(select(names));
  // `values` is known only at run time
  await db.query('SELECT $1', values);
  // SQL inside TypeORM
  engine.orm.createQueryBuilder().where('colour = 1');
}
