import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lockDataDirectory } from '@daywheel/cli/launcher/data-directory';
import { ensureInstalled, POSTGRES } from '@daywheel/cli/launcher/install';
import { postgresUrl, startPostgres } from '@daywheel/cli/launcher/postgres';
import { openEngine } from '@daywheel/engine/assembly';
import pg from 'pg';
import { checkSql, type Report } from './check';
import { createProgram } from './source/program';

async function checkOn(databaseUrl: string): Promise<Report> {
  // Opening the engine runs the migrations.
  await (await openEngine({ databaseUrl })).close();
  const client = new pg.Client(databaseUrl);
  await client.connect();
  return checkSql(createProgram(), client).finally(() => client.end());
}

async function main(): Promise<void> {
  ensureInstalled(POSTGRES);
  const directory = await lockDataDirectory(mkdtempSync(join(tmpdir(), 'daywheel-check-sql-')));
  try {
    const postgres = await startPostgres(directory);
    const { calls, statements, problems } = await checkOn(postgresUrl(directory)).finally(() =>
      postgres.stop(),
    );
    for (const problem of problems) console.error(problem);
    console.log(`Checked ${statements} statements in ${calls} calls. Problems: ${problems.length}.`);
    process.exitCode = problems.length > 0 ? 1 : 0;
  } finally {
    directory.close();
    rmSync(directory.path, { recursive: true });
  }
}

void main();
