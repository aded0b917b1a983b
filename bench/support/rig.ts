import { postgresUrl } from '@daywheel/cli/launcher/postgres';
import { ApiClient, type ResponseOf } from '@daywheel/core/api/client';
import { connectionConfig } from '@daywheel/engine/database/connection';
import pg from 'pg';
import { type Product, startProduct } from '../../e2e/support/product';
import { pollUntil } from './poll';

/** Definitions by name, as in a task file. */
export type Tasks = Record<string, object>;

interface Scheduling {
  files?: Record<string, string>;
  at?: number;
}

/** A zone in which it is now about noon, so that no run meets 22:00 or midnight. */
const HOURS_AHEAD = 12 - new Date().getUTCHours();
export const ZONE = `Etc/GMT${HOURS_AHEAD > 0 ? '-' : '+'}${Math.abs(HOURS_AHEAD)}`;

const local = (time: number): string => new Date(time + HOURS_AHEAD * 3_600_000).toISOString();
export const timeOfDay = (time: number): string => local(time).slice(11, 19);
export const dateIn = (days: number): string => local(Date.now() + days * 86_400_000).slice(0, 10);

/** In block style, as people write task files. */
export function taskFile(tasks: Tasks): string {
  const lines = Object.entries(tasks).flatMap(([name, settings]) => [
    `  ${name}:`,
    ...Object.entries(settings).map(([key, value]) => `    ${key}: ${JSON.stringify(value)}`),
  ]);
  return `tasks:\n${lines.join('\n')}\n`;
}

/** The real product on its default settings. The benchmark reads its database only to see when work is done. */
export class Rig {
  readonly api: ApiClient<Response>;

  private constructor(readonly product: Product) {
    this.api = new ApiClient({ baseUrl: product.url, token: product.token, transport: fetch });
  }

  static async start(dataDir?: string, args?: string[]): Promise<Rig> {
    return new Rig(await startProduct({ dataDir, args, env: { TZ: ZONE } }));
  }

  async sql<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    const socketRoot = this.product.dataDir;
    const client = new pg.Client(connectionConfig(postgresUrl({ socketRoot })));
    await client.connect();
    return (await client.query(text, values).finally(() => client.end())).rows as Row[];
  }

  /** Waits until the query gives a row. */
  async until(text: string, values?: unknown[], every = 250): Promise<void> {
    await pollUntil(text, every, async () => (await this.sql(text, values)).length > 0);
  }

  push(project: string, files: Record<string, string>): Promise<ResponseOf<'POST /projects/:project/push'>> {
    const encoded = Object.entries(files).map(([path, text]) => ({
      path,
      content: Buffer.from(text).toString('base64'),
      executable: false,
    }));
    return this.api.call('POST /projects/:project/push', { params: { project }, body: { files: encoded } });
  }

  async generateAt(project: string, time: number): Promise<void> {
    const body = { generateAt: timeOfDay(time).slice(0, 5) };
    await this.api.call('PATCH /projects/:project', { params: { project }, body });
  }

  untilGenerated(): Promise<void> {
    return this.until('SELECT FROM task HAVING min(generate_due_at) > $1', [Date.now()]);
  }

  /** Brings the project's 22:00 forward to now, and waits for tomorrow's instances. */
  async generateTomorrow(project: string): Promise<void> {
    await this.generateAt(project, Date.now());
    await this.untilGenerated();
  }

  /** Publishes daily tasks that are all due at `at`, or else a moment after the push is over. Returns that plan time. */
  async schedule(project: string, tasks: Tasks, { files = {}, at }: Scheduling = {}): Promise<number> {
    const allowed = 1500 + Object.keys(tasks).length * 0.7 + Object.keys(files).length * 0.25;
    const planTime = at ?? Math.ceil((Date.now() + allowed) / 1000) * 1000;
    const timing = { schedule: { daily: timeOfDay(planTime) }, effective: 'immediate' };
    const timed = Object.entries(tasks).map(([name, task]): [string, object] => [
      name,
      { ...timing, ...task },
    ]);
    await this.push(project, { ...files, 'tasks.yaml': taskFile(Object.fromEntries(timed)) });
    if (Date.now() > planTime) throw new Error('The push took longer than the time allowed for it.');
    return planTime;
  }
}
