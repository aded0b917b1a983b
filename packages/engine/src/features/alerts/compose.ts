import { stripVTControlCharacters } from 'node:util';
import type { AlertEvent, AlertView } from '@daywheel/core/api/alerts';
import { counted } from '@daywheel/core/counted';
import type { Queryable } from '../../database/connection';
import { readLogTail } from '../../runtime/logs/read';
import type { Message, Notice } from '../channels/message';
import { alertsById } from './list';

const LOG_BYTES = 3000;
const LOG_LINES = 15;
const DIGEST_ENTRIES = 15;
/** Deliveries that one message describes; a digest only counts the rest. */
export const MAX_NOTICES = 500;

export interface Pending {
  id: number;
  alertId: number;
  event: AlertEvent;
  attemptId: number | null;
}

/** Where a project is in the console. */
export interface Site {
  project: string;
  publicUrl: string;
}

const PREFIXES: Record<AlertEvent, string> = { raised: '', repeated: 'Again: ', closed: 'Closed: ' };

const linkTo = ({ publicUrl, project }: Site, page: string): string =>
  `${publicUrl}/projects/${encodeURIComponent(project)}/${page}`;

const oneLine = (text: string): string =>
  stripVTControlCharacters(text)
    .replace(/[\p{Cc}\u2028\u2029]/gu, ' ')
    .trimEnd();

function messageOf(site: Site, title: string, { lines = [], ...parts }: Partial<Message>): Message {
  return {
    project: site.project,
    title: oneLine(`[Daywheel ${site.project}] ${title}`),
    lines: lines.map(oneLine),
    log: [],
    link: linkTo(site, 'alerts'),
    notices: [],
    ...parts,
  };
}

function blocks({ instances, tasks, truncated }: NonNullable<AlertView['blocked']>): string {
  const nearest = tasks.length > 0 ? `, starting with ${tasks.join(', ')}` : '';
  return `It blocks ${truncated ? 'at least ' : ''}${counted(instances, 'instance')}${nearest}.`;
}

function detailsOf({ event, alert: { facts, blocked, closedBy, unknownChannels } }: Notice): string[] {
  if (event === 'closed') return [closedBy ? `${closedBy} closed it.` : 'Its cause has been put right.'];
  return [
    facts.message,
    facts.expectedAt && `It is expected to end at ${facts.expectedAt}.`,
    blocked && blocks(blocked),
    ...unknownChannels.map((name) => `The task notifies "${name}", which is no channel.`),
  ].filter((line) => typeof line === 'string');
}

async function lastLines(db: Queryable, attemptId: number): Promise<string[]> {
  const { text } = await readLogTail(db, attemptId, LOG_BYTES);
  return text
    .split(/[\r\n]+/)
    .map(oneLine)
    .filter(Boolean)
    .slice(-LOG_LINES);
}

function digest(site: Site, pending: Pending[], notices: Notice[]): Message {
  const closed = pending.filter(({ event }) => event === 'closed').length;
  const raised = pending.length - closed;
  const title = [
    raised > 0 && `${counted(raised, 'alert')} raised`,
    closed > 0 && `${counted(closed, 'alert')} closed`,
  ];
  const entries = notices.slice(0, DIGEST_ENTRIES).map(({ event, alert, link }) => {
    const impact = event !== 'closed' && alert.blocked ? `; it blocks ${alert.blocked.instances}` : '';
    return { text: oneLine(`${PREFIXES[event]}${alert.text}${impact}`), link };
  });
  return messageOf(site, title.filter(Boolean).join(', '), {
    digest: { entries, total: pending.length },
    notices,
  });
}

/** One delivery gives a message in full, and several a digest, in the order given. */
export async function compose(db: Queryable, site: Site, pending: Pending[]): Promise<Message> {
  const described = pending.slice(0, MAX_NOTICES);
  const views = await alertsById(
    db,
    described.map(({ alertId }) => alertId),
  );
  const alerts = new Map(views.map((alert) => [alert.id, alert]));
  const notices = described.map(({ id, event, alertId }) => {
    const alert = alerts.get(alertId)!;
    return {
      id,
      event,
      alert,
      link: linkTo(site, alert.instanceId ? `instances/${alert.instanceId}` : 'alerts'),
    };
  });
  if (pending.length > 1) return digest(site, pending, notices);

  const [notice, { attemptId }] = [notices[0]!, pending[0]!];
  return messageOf(site, PREFIXES[notice.event] + notice.alert.text, {
    lines: detailsOf(notice),
    log: attemptId !== null && notice.event !== 'closed' ? await lastLines(db, attemptId) : [],
    link: notice.link,
    notices,
  });
}

export function testMessage(site: Site, channel: string, user: string): Message {
  return messageOf(site, 'This is a test', { lines: [`${user} is trying the channel ${channel}.`] });
}
