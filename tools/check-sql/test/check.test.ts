import { readFileSync } from 'node:fs';
import pg from 'pg';
import { createDatabase } from '../../../packages/engine/test/support/engine';
import { checkSql } from '../src/check';
import { createProgram } from '../src/source/program';

const EXAMPLES = ['queries.ts', 'pets.controller.ts'].map((name) => `tools/check-sql/test/examples/${name}`);

const SCHEMA = `
  CREATE TYPE kind AS ENUM ('cat', 'dog');
  CREATE TABLE person (id serial PRIMARY KEY, name text NOT NULL);
  CREATE TABLE pet (id bigserial PRIMARY KEY, name text NOT NULL, kind kind NOT NULL DEFAULT 'cat', age int, owner_id int);
  CREATE VIEW named_pet AS SELECT * FROM pet WHERE name <> ''`;

function expectedIn(file: string) {
  return readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line, index) =>
      (/^ +\/\/ (.*)/.exec(line)?.[1].split('; ') ?? []).map((words) => [
        `${file}:${index + 2}`,
        expect.stringContaining(words),
      ]),
    );
}

test('each kind of disagreement is reported at its line, and no sound query is', async () => {
  const database = await createDatabase();
  const client = new pg.Client(database.url);
  await client.connect();
  try {
    await client.query(SCHEMA);
    const { problems } = await checkSql(createProgram(EXAMPLES), client);
    expect(problems.map((problem) => problem.split(/: (.*)/, 2))).toEqual(EXAMPLES.flatMap(expectedIn));
  } finally {
    await client.end();
    await database.drop();
  }
});
