import {
  type ChannelInput,
  type ChannelSettings,
  type ChannelView,
  SIGNED_TYPES,
} from '@daywheel/core/api/alerts';
import { MAX_CHANNELS } from '@daywheel/core/limits';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { msg, sentences } from '@daywheel/core/messages/message';
import type { ChannelLanguage } from '@daywheel/core/messages/language';
import { parseMessage } from '@daywheel/core/messages/serialize';
import { Refusal } from '@daywheel/core/refusal';
import { suggestion } from '@daywheel/core/suggestion';
import { formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';
import { openConnection } from '../../runtime/credentials/connections';
import { seal, unseal } from '../../runtime/credentials/seal';
import type { Engine } from '../../runtime/engine';

/** The kind of job that sends a channel what waits for it. */
export const DELIVERIES = 'deliveries';

export interface ChannelKey {
  projectId: number;
  name: string;
}

/** The URL and the secret are empty where there is none. */
export interface Channel extends ChannelKey {
  settings: ChannelSettings;
  language: ChannelLanguage;
  url: string;
  secret: string;
}

type Hidden = Pick<Channel, 'url' | 'secret'>;

const placeOf = ({ projectId, name }: ChannelKey): string => `channel/${projectId}/${name}`;

export async function listChannels(
  db: Queryable,
  project: { id: number; timezone: string },
): Promise<Untranslated<ChannelView>[]> {
  const rows = await db.query<Omit<ChannelView, 'updatedAt'> & { updatedAt: number }>(
    `SELECT name, settings, is_default AS "isDefault", language, host, has_secret AS "hasSecret", error,
       (SELECT count(*) FROM delivery WHERE channel_id = c.id AND delivered_at IS NULL) AS pending,
       updated_at AS "updatedAt", updated_by AS "updatedBy"
     FROM channel c WHERE project_id = $1 ORDER BY name`,
    [project.id],
  );
  return rows.map((row) => ({
    ...row,
    error: parseMessage(row.error),
    updatedAt: formatTime(row.updatedAt, project.timezone),
  }));
}

async function findChannel(db: Queryable, key: Buffer, which: ChannelKey): Promise<Channel | undefined> {
  const [row] = await db.query<{ settings: ChannelSettings; language: ChannelLanguage; sealed: Buffer }>(
    'SELECT settings, language, sealed FROM channel WHERE project_id = $1 AND name = $2',
    [which.projectId, which.name],
  );
  return (
    row && {
      ...which,
      settings: row.settings,
      language: row.language,
      ...(JSON.parse(unseal(key, placeOf(which), row.sealed)) as Hidden),
    }
  );
}

export async function openChannel(db: Queryable, key: Buffer, which: ChannelKey): Promise<Channel> {
  const channel = await findChannel(db, key, which);
  if (!channel) throw await missing(db, which);
  return channel;
}

async function storedLanguage(db: Queryable, { projectId, name }: ChannelKey): Promise<ChannelLanguage> {
  const [row] = await db.query<{ language: ChannelLanguage }>(
    'SELECT language FROM channel WHERE project_id = $1 AND name = $2',
    [projectId, name],
  );
  return row?.language ?? 'en';
}

/** Checks what was given, and fills in the URL and secret that were left out from a stored channel of the same type. */
export async function completeChannel(
  db: Queryable,
  key: Buffer,
  which: ChannelKey,
  { settings, url, secret, ...given }: ChannelInput,
): Promise<Channel> {
  const language = given.language ?? (await storedLanguage(db, which));
  const { type } = settings;
  const isSigned = SIGNED_TYPES.some((signed) => signed === type);
  if (secret && !isSigned) throw new Refusal('invalid', msg('channel_takes_no_secret', { type }));
  if (settings.type === 'email') {
    if (url) throw new Refusal('invalid', msg('channel_takes_no_url'));
    await openConnection(db, key, which.projectId, settings.connection, ['smtp']);
    return { ...which, settings, language, url: '', secret: '' };
  }
  // Given in full, it replaces even one that was sealed with a key since lost.
  const stored = url && (secret !== undefined || !isSigned) ? undefined : await findChannel(db, key, which);
  const kept = stored?.settings.type === type ? stored : { url: '', secret: '' };
  if (!url && !kept.url) throw new Refusal('invalid', msg('channel_needs_url', { type }));
  return { ...which, settings, language, url: url ?? kept.url, secret: secret ?? kept.secret };
}

/** Saves a channel. Its pending deliveries are tried again at once, since the change may have repaired it. */
export async function saveChannel(
  engine: Engine,
  key: Buffer,
  channel: Channel,
  isDefault: boolean,
  user: string,
): Promise<void> {
  const { projectId, name, settings, language, url, secret } = channel;
  const sealed = seal(key, placeOf(channel), JSON.stringify({ url, secret }));
  const host = url ? new URL(url).host : null;
  const [saved] = await engine.query<{ id: number }>(
    `INSERT INTO channel (project_id, name, settings, is_default, sealed, host, has_secret, updated_at, updated_by, language)
     SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10
     WHERE (SELECT count(*) FROM channel WHERE project_id = $1 AND name <> $2) < ${MAX_CHANNELS}
     ON CONFLICT (project_id, name) DO UPDATE SET settings = $3, is_default = $4, sealed = $5, host = $6,
       has_secret = $7, updated_at = $8, updated_by = $9, language = $10, free_at = 0, streak = 0, error = NULL
     RETURNING id`,
    [projectId, name, settings, isDefault, sealed, host, secret !== '', engine.clock.now(), user, language],
  );
  if (!saved) throw new Refusal('too_large', msg('too_many_channels', { most: MAX_CHANNELS }));
  engine.queue.jobs.add(DELIVERIES, saved.id);
  engine.signals.send('changed');
}

export async function removeChannel(engine: Engine, which: ChannelKey): Promise<void> {
  const removed = await engine.transact((tx) => {
    tx.signals.add('changed');
    return tx.query('DELETE FROM channel WHERE project_id = $1 AND name = $2 RETURNING id', [
      which.projectId,
      which.name,
    ]);
  });
  if (removed.length === 0) throw await missing(engine, which);
}

async function missing(db: Queryable, { projectId, name }: ChannelKey): Promise<Refusal> {
  const rows = await db.query<{ name: string }>('SELECT name FROM channel WHERE project_id = $1', [
    projectId,
  ]);
  const names = rows.map((row) => row.name);
  return new Refusal('not_found', sentences(msg('no_such_channel', { name }), suggestion(name, names)));
}
