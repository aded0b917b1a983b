import { readServerFile, type ServerAccess } from '@daywheel/cli/launcher/server-file';
import { type CommandOptions, daywheel, type Outcome, type RunningCommand, spawnDaywheel } from './command';
import { removeTemporaryFolders, temporaryFolder } from './folders';

export interface Product extends RunningCommand, ServerAccess {
  dataDir: string;
  /** The password of `admin`, as a first start prints it. */
  password: string;
  /** Runs the CLI against this product, whatever its exit status. */
  cli(args: string[], options?: CommandOptions): Promise<Outcome>;
  /** Runs the CLI, and gives its standard output. Rejects if it fails. */
  run(...args: string[]): Promise<string>;
  /** Runs the CLI with `--json`. */
  json<Row>(...args: string[]): Promise<Row[]>;
  /** Runs a task to its end, whether or not it succeeds. */
  runTask(task: string): Promise<{ id: number; state: string; reason: string | null }>;
  /** Starts a worker beside it. */
  join(args: string[]): RunningCommand;
  /** Pushes a project made of these files. */
  push(files: Record<string, string>, ...args: string[]): Promise<string>;
}

export interface ProductOptions extends CommandOptions {
  dataDir?: string;
  args?: string[];
}

const started: RunningCommand[] = [];

/** Runs the built `daywheel start` on a free port, by default in a new data directory. */
export async function startProduct({
  dataDir = temporaryFolder(),
  args = [],
  ...options
}: ProductOptions = {}): Promise<Product> {
  const env = { DAYWHEEL_DATA_DIR: dataDir, DAYWHEEL_PORT: '0', ...options.env };
  const command = spawnDaywheel(['start', ...args], { ...options, env });
  started.push(command);
  await command.printed(/Daywheel is ready/);

  const cli: Product['cli'] = (cliArgs, own) =>
    daywheel(cliArgs, { bin: options.bin, ...own, env: { ...env, ...own?.env } });
  const run: Product['run'] = async (...cliArgs) => {
    const { status, stdout, stderr } = await cli(cliArgs);
    if (status !== 0) throw new Error(`daywheel ${cliArgs.join(' ')} failed:\n${stdout}${stderr}`);
    return stdout;
  };
  return {
    ...command,
    ...readServerFile(dataDir),
    dataDir,
    password: /with the password (\S+)$/m.exec(command.output())?.[1] ?? '',
    cli,
    run,
    json: async <Row>(...cliArgs: string[]) => JSON.parse(await run(...cliArgs, '--json')) as Row[],
    runTask: async (task) => JSON.parse((await cli(['run', task, '--wait', '--json'])).stdout)[0],
    join(workerArgs) {
      started.unshift(spawnDaywheel(['worker', ...workerArgs], { ...options, env }));
      return started[0]!;
    },
    push: (files, ...cliArgs) => run('push', temporaryFolder(files), '--yes', ...cliArgs),
  };
}

/** For `afterAll`: stops every product that is still running, and removes the temporary folders. */
export async function cleanUp(): Promise<void> {
  await Promise.all(
    started.splice(0).map((command) => {
      // Two signals: do not wait for running tasks.
      command.process.kill('SIGINT');
      return command.stop('SIGTERM');
    }),
  );
  removeTemporaryFolders();
}
