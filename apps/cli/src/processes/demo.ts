import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { SECOND } from '@daywheel/core/time/duration';
import { formatTime } from '@daywheel/core/time/zone';
import { pushFolder } from '@daywheel/engine/features/projects/push';
import { readFolder } from '../folder/read-folder';
import { t } from '../language';
import { DEMO_FOLDER } from '../launcher/data-directory';
import { isRoot } from '../launcher/programs';
import type { Host } from './engine';
import { packagedPath } from './packaged-path';

const PROJECT = 'default';
const TASK_FILE = 'tasks.yaml';
const FIRST_RUN_AFTER = 5 * SECOND;

/** Edits the example as text, so that a pull gives it back with its comments. Each of its tasks has one `shell` line. */
function adapt(taskFile: Buffer, minuteAndSecond: string, warehouse: string | undefined): Buffer {
  const env = warehouse ? `    env: { WAREHOUSE: ${JSON.stringify(warehouse)} }\n` : '';
  const text = taskFile
    .toString()
    .replace(/hourly: '.*?'/g, `hourly: '${minuteAndSecond}'`)
    .replace(/^ {4}shell: .*\r?\n/gm, (line) => line + env);
  return Buffer.from(text);
}

/** Publishes the example with its hourly tasks about to fall due, and says what it did. A user's tasks are never touched. */
export async function publishDemo({ engine }: Host, dataDir: string): Promise<string> {
  const [empty] = await engine.query<{ timezone: string }>(
    'SELECT timezone FROM project p WHERE name = $1 AND NOT EXISTS (SELECT FROM task WHERE project_id = p.id)',
    [PROJECT],
  );
  if (!empty) return t('demo_not_published', { project: PROJECT });

  const { files } = readFolder(packagedPath('examples/warehouse'), dataDir);
  const taskFile = files.get(TASK_FILE)!;
  const firstRun = formatTime(engine.clock.now() + FIRST_RUN_AFTER, empty.timezone);
  // Under root, tasks run as a user who cannot write to the data directory, so the demo uses that user's home.
  const warehouse = isRoot ? undefined : join(dataDir, DEMO_FOLDER);
  if (warehouse) mkdirSync(warehouse, { recursive: true });
  taskFile.content = adapt(taskFile.content, firstRun.slice(14, 19), warehouse);
  await pushFolder(engine, { project: PROJECT, files, actor: { name: 'admin', has: () => true } });
  return t('demo_published', { time: firstRun.slice(11, 19) });
}
