import { stripVTControlCharacters } from 'node:util';
import type { AlertEvent } from '@daywheel/core/api/alerts';
import { consolePrefix, qualifiedName } from '@daywheel/core/environment';
import { translateAll } from '@daywheel/core/messages/answers';
import type { Language } from '@daywheel/core/messages/language';
import { Message, msg, translate, verbatim } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { type LogSource, readLogTail } from '../../runtime/logs/read';
import type { Notice, Notification } from '../channels/message';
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

/** Where a project is in the console, and the language in which it is spoken of. */
export interface Site {
  project: string;
  environment: string;
  language: Language;
  publicUrl: string;
}

const headline = ({ event, alert: { text } }: Notice): Message =>
  event === 'raised' ? verbatim(text) : msg(`alert_${event}`, { text });

const linkTo = ({ publicUrl, project, environment }: Site, page: string): string =>
  `${publicUrl}${consolePrefix(environment)}/projects/${encodeURIComponent(project)}/${page}`;

function pageOf({ instanceId, facts: { request } }: Notice['alert']): string {
  if (request) return `requests/${request}`;
  return instanceId ? `instances/${instanceId}` : 'alerts';
}

const oneLine = (text: string): string =>
  stripVTControlCharacters(text)
    .replace(/[\p{Cc}\u2028\u2029]/gu, ' ')
    .trimEnd();

type Parts = Partial<Omit<Notification, 'lines'>> & { lines?: Message[] };

function messageOf(site: Site, title: Message, { lines = [], ...parts }: Parts): Notification {
  const { project, environment } = site;
  return {
    project,
    environment,
    language: site.language,
    title: oneLine(
      `[Daywheel ${qualifiedName({ name: project, environment })}] ${translate(title, site.language)}`,
    ),
    lines: lines.map((line) => oneLine(translate(line, site.language))),
    log: [],
    link: linkTo(site, 'alerts'),
    notices: [],
    ...parts,
  };
}

function detailsOf({ event, alert: { facts, blocked, closedBy, unknownChannels } }: Notice): Message[] {
  // A request's own message says what became of it.
  if (event === 'closed' && (closedBy || !facts.request))
    return [closedBy ? msg('alert_closed_by', { user: closedBy }) : msg('alert_put_right')];
  return [
    facts.message && verbatim(facts.message),
    facts.expectedAt && msg('alert_expected_at', { time: facts.expectedAt }),
    blocked && msg('alert_blocks', blocked),
    ...unknownChannels.map((name) => msg('alert_unknown_channel', { name })),
  ].filter((line) => line instanceof Message);
}

/** An alert goes out even if the log store is down, and says that in place of the log. */
async function lastLines(db: LogSource, attemptId: number, language: Language): Promise<string[]> {
  const { text } = await readLogTail(db, attemptId, LOG_BYTES).catch((error: unknown) => {
    if (error instanceof Refusal) return { text: translate(error.detail, language) };
    throw error;
  });
  return text
    .split(/[\r\n]+/)
    .map(oneLine)
    .filter(Boolean)
    .slice(-LOG_LINES);
}

function digest(site: Site, pending: Pending[], notices: Notice[]): Notification {
  const closed = pending.filter(({ event }) => event === 'closed').length;
  const raised = pending.length - closed;
  const title = [
    raised > 0 && msg('digest_raised', { count: raised }),
    closed > 0 && msg('digest_closed', { count: closed }),
  ];
  const entries = notices.slice(0, DIGEST_ENTRIES).map((notice) => {
    const {
      event,
      alert: { blocked },
      link,
    } = notice;
    const text = headline(notice);
    const entry =
      event !== 'closed' && blocked ? msg('digest_blocks', { text, count: blocked.instances }) : text;
    return { text: oneLine(translate(entry, site.language)), link };
  });
  return messageOf(site, msg('list', { items: title.filter((part) => part !== false) }), {
    digest: { entries, total: pending.length },
    notices,
  });
}

/** One delivery gives a message in full, and several a digest, in the order given. */
export async function compose(db: LogSource, site: Site, pending: Pending[]): Promise<Notification> {
  const described = pending.slice(0, MAX_NOTICES);
  const views = await alertsById(
    db,
    described.map(({ alertId }) => alertId),
  );
  const alerts = new Map(views.map((alert) => [alert.id, translateAll(alert, site.language)]));
  const notices = described.map(({ id, event, alertId }) => {
    const alert = alerts.get(alertId)!;
    return {
      id,
      event,
      alert,
      link: linkTo(site, pageOf(alert)),
    };
  });
  if (pending.length > 1) return digest(site, pending, notices);

  const [notice, { attemptId }] = [notices[0]!, pending[0]!];
  return messageOf(site, headline(notice), {
    lines: detailsOf(notice),
    log: attemptId !== null && notice.event !== 'closed' ? await lastLines(db, attemptId, site.language) : [],
    link: notice.link,
    notices,
  });
}

export function testMessage(site: Site, channel: string, user: string): Notification {
  return messageOf(site, msg('test_title'), { lines: [msg('test_line', { user, channel })] });
}
