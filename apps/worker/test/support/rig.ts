import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ConnectionSettings } from '@daywheel/core/api/credentials';
import { taskDefinitionSchema } from '@daywheel/core/definition/task';
import { translate } from '@daywheel/core/messages/message';
import { parseMessage } from '@daywheel/core/messages/serialize';
import { setVariable } from '@daywheel/engine/features/projects/variables/change';
import { publish } from '@daywheel/engine/features/publishing/publish';
import { runNow } from '@daywheel/engine/features/publishing/run-now';
import { saveCredential } from '@daywheel/engine/runtime/credentials/store';
import type { EngineOptions } from '@daywheel/engine/runtime/engine';
import { readLog } from '@daywheel/engine/runtime/logs/read';
import { stopIfRunning } from '@daywheel/engine/scheduling/dispatch/stop';
import { noticeRestore } from '@daywheel/engine/scheduling/notice-restore';
import {
  admin,
  adminIn,
  createTestEngine,
  eventually,
} from '../../../../packages/engine/test/support/engine';
import { readKernelFile } from '../../src/process/process-table';
import { startWorker, type WorkerOptions } from '../../src/start';
import { serveOnLoopback } from './server';

export { eventually };

export const CANARY = `ca'na"ry $HOME \`id\` \\ é&%\nsecond-line-9f3a`;

interface Launch {
  files?: Record<string, string | Buffer>;
  source?: string;
  params?: Record<string, string>;
  project?: string;
  environment?: string;
  /** By default, a file with a #! line has its run bit. */
  executable?: false;
}

interface AttemptRow {
  id: number;
  state: string;
  reason: string | null;
  exitCode: number | null;
  message: string | null;
  code: string | null;
  took: number;
}

export type Rig = Awaited<ReturnType<typeof openRig>>;

/** A real engine on its own database, and a folder in which tasks leave evidence. */
export async function openRig(options: Partial<EngineOptions> = {}) {
  const test = await createTestEngine(options);
  const { engine } = test;
  await noticeRestore(engine);
  const secretKey = randomBytes(32);
  const server = await serveOnLoopback(engine, secretKey);
  const folder = mkdtempSync('/tmp/daywheel-test-');
  chmodSync(folder, 0o777);
  await engine.query(
    "INSERT INTO project (name, timezone, created_at) VALUES ('default', 'UTC', 0), ('other', 'UTC', 0) ON CONFLICT DO NOTHING",
  );

  async function launch(
    definition: object,
    { files = {}, source, params, project = 'default', environment = 'prod', executable }: Launch = {},
  ) {
    const name = `task_${randomBytes(4).toString('hex')}`;
    const entries = Object.entries(files).map(
      ([path, text]) =>
        [
          path,
          { content: Buffer.from(text), executable: executable ?? String(text).startsWith('#!') },
        ] as const,
    );
    const task = { name, source, definition: taskDefinitionSchema.parse(definition) };
    await publish(engine, { project, actor: adminIn(environment), tasks: [task], files: new Map(entries) });
    const [{ id }] = await engine.query<{ id: number }>('SELECT id FROM task WHERE name = $1', [name]);
    await runNow(engine, { taskId: id, planTime: Date.parse('2023-09-22T18:00:00Z'), params, actor: admin });
    const [instance] = await engine.query<{ id: number }>('SELECT id FROM instance WHERE task_id = $1', [id]);
    return instance.id;
  }

  async function attemptOf(instanceId: number) {
    const [row] = await engine.query<AttemptRow>(
      `SELECT a.id, i.state, a.reason, exit_code AS "exitCode", message, code, a.ended_at - a.started_at AS took
       FROM attempt a JOIN instance i ON i.id = a.instance_id WHERE i.id = $1 ORDER BY a.id DESC`,
      [instanceId],
    );
    return {
      ...row,
      message: row?.message && translate(parseMessage(row.message), 'en'),
      log: row ? (await readLog(engine, row.id, 0, 2 ** 40)).text : '',
    };
  }

  const ended = (instanceId: number) =>
    eventually(async () => {
      const [{ state }] = await engine.query<{ state: string }>('SELECT state FROM instance WHERE id = $1', [
        instanceId,
      ]);
      expect(state).toMatch(/succeeded|failed|skipped/);
      return { ...(await attemptOf(instanceId)), state };
    });

  const save = (
    kind: 'secret' | 'connection',
    name: string,
    value: string,
    settings: ConnectionSettings | null,
  ) => saveCredential(engine, secretKey, { projectId: 1, kind }, { name, settings, value }, 'admin');

  return {
    ...test,
    secretKey,
    server,
    folder,
    launch,
    attemptOf,
    ended,
    run: async (definition: object, settings?: Launch) => ended(await launch(definition, settings)),
    kill: (instanceId: number) => engine.transact((tx) => stopIfRunning(tx, [instanceId], 'kill')),
    setSecret: (name: string, value: string) => save('secret', name, value, null),
    async setVariables(values: Record<string, string>) {
      for (const [name, value] of Object.entries(values))
        await setVariable(engine, { projectId: 1, name, actor: admin }, value);
    },
    setConnection: (name: string, settings: ConnectionSettings, password = '') =>
      save('connection', name, password, settings),
    startWorker: (settings: Partial<WorkerOptions> = {}) =>
      startWorker({ ...server.forWorker, concurrency: 4, ...settings }),
    /** Waits for a task to write that many process ids to a file. */
    pids: (name: string, count = 1) =>
      eventually(() => {
        const pids = readFileSync(join(folder, name), 'utf8').split('\n').filter(Boolean).map(Number);
        expect(pids).toHaveLength(count);
        return pids;
      }),
    close: async () => {
      await server.close();
      await test.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** Call at the top of a test file, for a rig with a worker. It is filled in before the first test. */
export function useRig(settings: Partial<WorkerOptions> = {}) {
  const rig = {} as Rig;
  let worker: Awaited<ReturnType<Rig['startWorker']>>;
  beforeAll(async () => {
    Object.assign(rig, await openRig());
    worker = await rig.startWorker(settings);
  });
  afterAll(() => worker.close().then(rig.close));
  return rig;
}

/** Whether a task's process is alive, by the id that it has in its sandbox. A zombie counts as gone. */
export function isAlive(pid: number) {
  if (process.platform !== 'linux')
    return /^[^Z]+$/.test(spawnSync('ps', ['-o', 'stat=', '-p', `${pid}`]).stdout.toString());
  return readdirSync('/proc')
    .filter(Number)
    .map((id) => readKernelFile(`/proc/${id}/status`))
    .some((status) => new RegExp(`^NSpid:.*\\t${pid}$`, 'm').test(status) && !/^State:\tZ/m.test(status));
}
