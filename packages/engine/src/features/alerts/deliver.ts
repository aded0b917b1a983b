import type { ChannelSettings } from '@daywheel/core/api/alerts';
import { idsOf } from '@daywheel/core/ids-of';
import { languageOf } from '@daywheel/core/messages/language';
import { msg, translate } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { Refusal } from '@daywheel/core/refusal';
import { MINUTE, SECOND } from '@daywheel/core/time/duration';
import type { Engine } from '../../runtime/engine';
import { messageOfError } from '@daywheel/core/error-cause';
import type { Outcome } from '../channels/send';
import { type ChannelKey, DELIVERIES, openChannel } from '../channels/store';
import { compose, MAX_NOTICES, type Pending } from './compose';

/** DingTalk and WeCom take 20 messages a minute, the fewest of any service. */
const MIN_GAP = 3 * SECOND;
const MAX_GAP = 5 * MINUTE;
/** After this many tries in a row the gap doubles with each. Every minute of quiet takes one off the count. */
const BURST = 5;
const MAX_STREAK = 12;
/** More deliveries than this go as one digest. */
const SINGLY = 3;
const MAX_DIGEST = 50_000;
/** A server that died while sending loses its claim after this long. */
const CLAIM = 3 * MINUTE;

export interface DeliveryOptions {
  secretKey: Buffer;
  /** The console's address, for links. */
  publicUrl: string;
}

export interface ClaimedChannel extends ChannelKey {
  id: number;
  project: string;
  environment: string;
  type: ChannelSettings['type'];
  streak: number;
}

export const HAS_PENDING =
  'EXISTS (SELECT FROM delivery WHERE channel_id = c.id AND delivered_at IS NULL OFFSET 0)';

/** Of two servers, only one gets the channel, and neither before its pause is over. */
export async function claimChannel(engine: Engine, id: number): Promise<ClaimedChannel | undefined> {
  const [channel] = await engine.query<ClaimedChannel>(
    `UPDATE channel c SET claimed_until = $1::bigint + ${CLAIM}, streak = greatest(streak - ($1 - free_at) / ${MINUTE}, 0)
     WHERE id = $2 AND greatest(free_at, claimed_until) <= $1 AND ${HAS_PENDING}
     RETURNING id, project_id AS "projectId", name, streak, settings->>'type' AS type,
       (SELECT name FROM project WHERE id = c.project_id) AS project,
       (SELECT environment FROM project WHERE id = c.project_id) AS environment`,
    [engine.clock.now(), id],
  );
  return channel;
}

/**
 * Chooses the oldest delivery, or a digest with the most blocking alerts first. After a failure it always makes a
 * digest, so that one message which the service rejects does not block the others.
 */
async function choose(engine: Engine, channel: ClaimedChannel): Promise<Pending[]> {
  // A webhook for a program gets every notice, in as many messages as that takes.
  const limit = channel.type === 'webhook' ? MAX_NOTICES : MAX_DIGEST;
  const pending = await engine.query<Pending & { attempts: number; blocked: number }>(
    `SELECT d.id, d.alert_id AS "alertId", d.event, d.attempts, a.attempt_id AS "attemptId",
       coalesce((a.blocked->'instances')::int, 0) AS blocked
     FROM delivery d JOIN alert a ON a.id = d.alert_id
     WHERE d.channel_id = $1 AND d.delivered_at IS NULL ORDER BY d.id LIMIT $2`,
    [channel.id, limit],
  );
  if (pending.length <= SINGLY && pending[0]?.attempts === 0) return pending.slice(0, 1);
  return pending.sort((a, b) => b.blocked - a.blocked);
}

async function attempt(
  engine: Engine,
  deliveryOptions: DeliveryOptions,
  channel: ClaimedChannel,
  pending: Pending[],
): Promise<Outcome> {
  const { secretKey, publicUrl } = deliveryOptions;
  try {
    const { send } = await import('../channels/send');
    const opened = await openChannel(engine, secretKey, channel);
    const { project, environment } = channel;
    const site = { project, environment, language: languageOf(opened.language), publicUrl };
    return await send(engine, secretKey, opened, await compose(engine, site, pending));
  } catch (error) {
    return { delivered: false, error: messageOfError(error) };
  }
}

/** Sends one message. The pause before the next is both the back-off after a failure and the rate limit. */
export async function deliver(
  engine: Engine,
  deliveryOptions: DeliveryOptions,
  channel: ClaimedChannel,
): Promise<void> {
  const pending = await choose(engine, channel);
  const { delivered, error } =
    pending.length > 0
      ? await attempt(engine, deliveryOptions, channel, pending)
      : { delivered: true, error: null };
  if (error)
    engine.log.warn(
      {
        project: channel.project,
        environment: channel.environment,
        channel: channel.name,
        cause: translate(error, 'en'),
      },
      'a delivery failed',
    );

  const now = engine.clock.now();
  const streak = Math.min(channel.streak + 1, MAX_STREAK);
  const gap = Math.min(MIN_GAP * 2 ** Math.max(streak - BURST, 0), MAX_GAP);
  await engine.query(
    `WITH tried AS (
       UPDATE delivery SET attempts = attempts + 1, error = $2, delivered_at = $3
       WHERE id = ANY($4::bigint[]) AND delivered_at IS NULL
     ) UPDATE channel SET claimed_until = 0, error = $2, streak = $5, free_at = $6 WHERE id = $1`,
    [channel.id, error && serializeMessage(error), delivered ? now : null, idsOf(pending), streak, now + gap],
  );
  engine.signals.send('changed');
}

export async function retryDelivery(engine: Engine, projectId: number, deliveryId: number): Promise<void> {
  const [delivery] = await engine.query<{ channelId: number; delivered: boolean }>(
    `SELECT c.id AS "channelId", d.delivered_at IS NOT NULL AS delivered
     FROM delivery d JOIN channel c ON c.id = d.channel_id WHERE d.id = $1 AND c.project_id = $2`,
    [deliveryId, projectId],
  );
  if (!delivery) throw new Refusal('not_found', msg('no_such_delivery', { id: deliveryId }));
  if (delivery.delivered) throw new Refusal('conflict', msg('already_delivered'));
  await engine.query('UPDATE channel SET free_at = 0 WHERE id = $1', [delivery.channelId]);
  engine.queue.jobs.add(DELIVERIES, delivery.channelId);
}
