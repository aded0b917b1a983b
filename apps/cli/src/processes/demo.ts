import { randomBytes } from 'node:crypto';
import { PROD } from '@daywheel/core/environment';
import { SECOND } from '@daywheel/core/time/duration';
import { formatTime } from '@daywheel/core/time/zone';
import { pushFolder } from '@daywheel/engine/features/projects/push';
import { openConnection } from '@daywheel/engine/runtime/credentials/connections';
import { listCredentials, saveCredential } from '@daywheel/engine/runtime/credentials/store';
import { readFolder } from '../folder/read-folder';
import { t } from '../language';
import type { DataDirectory } from '../launcher/data-directory';
import {
  type DemoDatabase,
  hasDemoDatabase,
  leadsToDemo,
  removeDemoDatabase,
  startDemoDatabase,
} from '../launcher/demo-database';
import type { Host } from './engine';
import { packagedPath } from './packaged-path';

const PROJECT = 'default';
const CONNECTION = 'demo';
const ACTOR = 'admin';
const FIRST_RUN_AFTER = 5 * SECOND;

interface DemoProject {
  id: number;
  timezone: string;
  hasTasks: boolean;
  /** Whose the connection of the demo's name is. */
  connection: 'none' | 'demo' | 'user';
}

const connectionsOf = (projectId: number) => ({ projectId, kind: 'connection' }) as const;

class Demo {
  private database?: DemoDatabase;

  constructor(
    private readonly host: Host,
    private readonly directory: DataDirectory,
  ) {
    host.lifetime.onStop(() => this.database?.stop());
  }

  /** The database runs for as long as the project keeps the connection to it. */
  async resume(): Promise<void> {
    const project = await this.readProject();
    if (project?.connection === 'demo') await this.startDatabase(project);
  }

  /** Publishes the example with its hourly tasks about to fall due, and says what it did. A user's tasks are never touched. */
  async publish(): Promise<string> {
    const { engine } = this.host;
    const project = await this.readProject();
    if (!project || project.hasTasks) return t('demo_not_published', { project: PROJECT });
    if (project.connection === 'user') return t('demo_connection_taken', { name: CONNECTION });
    if (!this.database) await this.startDatabase(project);

    const files = this.readExample();
    const taskFile = files.get('tasks.yaml')!;
    const firstRun = formatTime(engine.clock.now() + FIRST_RUN_AFTER, project.timezone);
    // It is edited as text, so that a pull gives it back with its comments.
    const text = taskFile.content.toString().replace(/hourly: '.*?'/, `hourly: '${firstRun.slice(14, 19)}'`);
    taskFile.content = Buffer.from(text);
    await pushFolder(engine, {
      project: PROJECT,
      files,
      actor: { name: ACTOR, environment: PROD, has: () => true },
    });
    return t('demo_published', { time: firstRun.slice(11, 19) });
  }

  private readExample(): ReturnType<typeof readFolder>['files'] {
    return readFolder(packagedPath('examples/warehouse'), this.directory.path).files;
  }

  private async readProject(): Promise<DemoProject | undefined> {
    const { engine } = this.host;
    const [project] = await engine.query<Omit<DemoProject, 'connection'>>(
      `SELECT id, timezone, EXISTS (SELECT FROM task WHERE project_id = p.id) AS "hasTasks" FROM project p WHERE name = $1 AND environment = '${PROD}'`,
      [PROJECT],
    );
    if (!project) return undefined;
    const connections = await listCredentials(engine, connectionsOf(project.id));
    const stored = connections.find(({ name }) => name === CONNECTION);
    return { ...project, connection: stored ? (leadsToDemo(stored.settings) ? 'demo' : 'user') : 'none' };
  }

  /** The connection is saved last, so a database that was left half made is made again. */
  private async startDatabase({ id, timezone, connection }: DemoProject): Promise<void> {
    const { engine, secretKey } = this.host;
    const isNew = connection === 'none' || !hasDemoDatabase(this.directory);
    if (isNew) removeDemoDatabase(this.directory);
    this.database = await startDemoDatabase(this.directory, timezone);
    const value = isNew
      ? randomBytes(24).toString('hex')
      : (await openConnection(engine, secretKey, id, CONNECTION)).password;
    if (isNew) this.database.fill(value, this.readExample().get('schema.sql')!.content.toString());
    const { settings } = this.database;
    await saveCredential(engine, secretKey, connectionsOf(id), { name: CONNECTION, settings, value }, ACTOR);
  }
}

/** Call it before any task can start. */
export async function openDemo(host: Host, directory: DataDirectory): Promise<Pick<Demo, 'publish'>> {
  const demo = new Demo(host, directory);
  // An old demo's trouble must not keep a user's own tasks from running.
  await demo.resume().catch((error: Error) => console.error(error.message));
  return demo;
}
