import { API_PREFIX } from '@daywheel/core/api/route';
import { type Message, msg } from '@daywheel/core/messages/message';
import { parseMessage, serializeMessage } from '@daywheel/core/messages/serialize';
import { Refusal } from '@daywheel/core/refusal';
import { MINUTE, SECOND } from '@daywheel/core/time/duration';
import { seal, unseal } from '@daywheel/engine/runtime/credentials/seal';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Injectable } from '@nestjs/common';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply } from 'fastify';
import { Credentials } from '../auth/credentials';
import { Identities } from '../people/identities';
import type { Checks } from '../people/provider';
import { ServerSettings } from '../settings';

const COOKIE_PATH = `${API_PREFIX}/sign-in`;
export const CALLBACK_PATH = `${COOKIE_PATH}/callback`;

const ATTEMPT_LASTS = 10 * MINUTE;
const FAILURE_LASTS = MINUTE;

/** A browser drops a cookie of over 4 KB. */
const LONGEST_RETURN = 2000;

interface Attempt {
  checks: Checks;
  returnTo: string;
  /** The session whose user asked to be linked. */
  linking?: number;
}

/** The page to come back to, which is always one of the console's. */
function returnAddress(publicUrl: string, wanted: string): string {
  const home = new URL(publicUrl);
  const url = URL.canParse(wanted, home.href) ? new URL(wanted, home) : home;
  if (url.protocol !== home.protocol || url.host !== home.host || url.pathname.startsWith('/api/'))
    return home.href;
  const page = home.origin + url.pathname;
  return [page + url.search + url.hash, page].find(({ length }) => length <= LONGEST_RETURN) ?? home.href;
}

/**
 * The browser's way to the identity provider and back. All that the way back needs is in an encrypted cookie, so any
 * server can finish what another began, and a stranger's attempt stores nothing.
 */
@Injectable()
export class SignOn {
  constructor(
    private readonly engine: Engine,
    private readonly server: ServerSettings,
    private readonly identities: Identities,
    private readonly credentials: Credentials,
  ) {}

  async begin(reply: FastifyReply, wanted: string, linking?: number): Promise<{ url: string }> {
    const { publicUrl } = this.identities.settings;
    const { origin } = reply.request.headers;
    // The cookie would stay behind at this address.
    if (origin !== undefined && origin !== new URL(publicUrl).origin)
      throw new Refusal('conflict', msg('sign_in_at_public_url', { url: publicUrl }));
    const { url, checks } = await (await this.identities.provider()).begin(publicUrl + CALLBACK_PATH);
    const attempt: Attempt = { checks, returnTo: returnAddress(publicUrl, wanted), linking };
    // Each attempt has a cookie of its own, so that two tabs can sign in at once.
    this.keep(reply, checks.state, JSON.stringify(attempt), ATTEMPT_LASTS);
    return { url };
  }

  /** Signs the browser in, or notes why not. Gives the page to go on to. */
  async finish(reply: FastifyReply): Promise<string> {
    const { request } = reply;
    const { publicUrl } = this.identities.settings;
    const answer = new URL(publicUrl + CALLBACK_PATH);
    answer.search = new URL(request.url, answer).search;
    const kept = this.take(reply, /^[\w-]{43}$/.exec(answer.searchParams.get('state') ?? '')?.[0] ?? '');
    const attempt = kept === undefined ? undefined : (JSON.parse(kept) as Attempt);
    try {
      if (!attempt) throw new Refusal('unauthenticated', msg('sign_in_not_begun'));
      const person = await (await this.identities.provider()).finish(answer, attempt.checks);
      const target = { subject: person.subject, ...(attempt.linking !== undefined && { linking: true }) };
      // Until it is known which user they are, the provider's name must not pass for one of ours.
      request.signOn = { user: `provider:${person.name}`, target, status: 401 };
      const { id, name } = await this.identities.admit(person, attempt.linking);
      await this.credentials.startSession(id, reply, { isSecure: publicUrl.startsWith('https:') });
      request.signOn = { user: name, target: { ...target, groups: person.groups }, status: 200 };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.keep(reply, 'failure', serializeMessage(error.detail), FAILURE_LASTS);
    }
    return attempt?.returnTo ?? publicUrl;
  }

  /** It does not travel in the address, where anyone could write what the sign-in page says. */
  takeFailure(reply: FastifyReply): Message | null {
    const kept = this.take(reply, 'failure');
    return kept === undefined ? null : parseMessage(kept);
  }

  private keep(reply: FastifyReply, key: string, text: string, lifetime: number): void {
    const timed = JSON.stringify([this.engine.clock.now() + lifetime, text]);
    const sealed = seal(this.server.secretKey, `sign-in/${key}`, timed);
    this.setCookie(reply, key, sealed.toString('base64url'), lifetime);
  }

  private take(reply: FastifyReply, key: string): string | undefined {
    const sealed = parseCookie(reply.request.headers.cookie ?? '')[this.cookieName(key)];
    if (sealed === undefined) return undefined;
    this.setCookie(reply, key, '', 0);
    try {
      const timed = unseal(this.server.secretKey, `sign-in/${key}`, Buffer.from(sealed, 'base64url'));
      const [until, text] = JSON.parse(timed) as [number, string];
      return until > this.engine.clock.now() ? text : undefined;
    } catch {
      return undefined;
    }
  }

  private cookieName(key: string): string {
    return `${this.credentials.cookieName}_${key}`;
  }

  /** A `Strict` cookie would not come back with the provider's redirect. */
  private setCookie(reply: FastifyReply, key: string, value: string, lifetime: number): void {
    const secure = this.server.signOn?.publicUrl.startsWith('https:');
    const cookie = {
      name: this.cookieName(key),
      value,
      path: COOKIE_PATH,
      maxAge: lifetime / SECOND,
      secure,
    };
    reply.header('set-cookie', stringifySetCookie({ ...cookie, httpOnly: true, sameSite: 'lax' }));
  }
}
