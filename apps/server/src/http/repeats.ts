import { createHmac } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { IDEMPOTENCY_KEY, MAX_REQUEST_KEY_LENGTH, type Route } from '@daywheel/core/api/route';
import { routes } from '@daywheel/core/api/routes';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { SECOND } from '@daywheel/core/time/duration';
import { changeOfRequest } from '@daywheel/engine/runtime/changes/control';
import { seal, unseal } from '@daywheel/engine/runtime/credentials/seal';
import { RequestKey } from '@daywheel/engine/database/entities/request-key';
import { insertIfNew } from '@daywheel/engine/database/insert-if-new';
import { Engine } from '@daywheel/engine/runtime/engine';
import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { lastValueFrom, type Observable, of } from 'rxjs';
import type { Repository } from 'typeorm';
import { ServerSettings } from '../settings';
import { isChanging } from './changing-request';
import { WrittenJson } from './json';
import { translateAnswer } from './language';
import { isCallersFault } from './problem.filter';
import { storedKey } from './request-key';

declare module 'fastify' {
  interface FastifyRequest {
    /** It was given the answer of an earlier request with the same key. */
    isRepeat?: boolean;
  }
}

/** A repeated request waits for the first one's answer until this long after the first one began. */
const ANSWER_WAIT = 30 * SECOND;
const LOOK_AGAIN_MS = 50;

interface Keyed {
  id: string;
  /** Made from the server's key and the caller's, since requests and answers hold passwords and tokens. */
  secret: Buffer;
  requestHash: string;
  /** Its change is stored with the key, so running it again does nothing twice. */
  isPlanned: boolean;
}

/** How the first request with a key ended: with this sealed answer, or without one. A refusal frees the key. */
type First = Buffer | 'refused' | 'unanswered';

interface StoredAnswer {
  body?: unknown;
  /** The answer is large, and is written again from its change. */
  isWithChange?: true;
}

/** Carries out a request with an `Idempotency-Key` at most once, and gives each repeat the first answer. */
@Injectable()
export class Repeats implements NestInterceptor {
  constructor(
    private readonly engine: Engine,
    private readonly settings: ServerSettings,
  ) {}

  private get keys(): Repository<RequestKey> {
    return this.engine.orm.getRepository(RequestKey);
  }

  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const keyed = this.keyOf(request);
    if (!keyed) return next.handle();
    let first: First = 'refused';
    while (first === 'refused' && !(await this.claim(keyed))) first = await this.awaitFirst(keyed);
    if (first instanceof Buffer) {
      request.isRepeat = true;
      const stored = JSON.parse(unseal(keyed.secret, keyed.id, first)) as StoredAnswer;
      if (!stored.isWithChange) return of(stored.body);
    }
    const isRepeat = first !== 'refused';
    if (keyed.isPlanned) request.caller!.request = { key: keyed.id, isRepeat };
    // The answer is stored as it is sent, in the first request's language.
    const answer = async (): Promise<unknown> => translateAnswer(await lastValueFrom(next.handle()), request);
    return of(await this.carryOut(keyed, answer, isRepeat));
  }

  private keyOf(request: FastifyRequest): Keyed | null {
    const { caller, method, url, body } = request;
    const key = request.headers[IDEMPOTENCY_KEY.toLowerCase()];
    if (typeof key !== 'string' || !caller || !isChanging(request)) return null;
    if (key === '' || key.length > MAX_REQUEST_KEY_LENGTH)
      throw new Refusal(
        'invalid',
        msg('idempotency_key_length', { header: IDEMPOTENCY_KEY, most: MAX_REQUEST_KEY_LENGTH }),
      );
    const secret = createHmac('sha256', this.settings.secretKey).update(key).digest();
    return {
      id: storedKey(caller, key),
      isPlanned: (routes[request.routeOptions.config.key!] as Route).planned ?? false,
      secret,
      requestHash: createHmac('sha256', secret)
        .update(JSON.stringify([method, url, request.largeBody?.digest ?? body]))
        .digest('base64url'),
    };
  }

  private claim({ id, requestHash }: Keyed): Promise<boolean> {
    const now = this.engine.clock.now();
    return insertIfNew(this.keys, { id, requestHash, createdAt: now, awaitedUntil: now + ANSWER_WAIT });
  }

  private async awaitFirst({ id, requestHash, isPlanned }: Keyed): Promise<First> {
    for (;;) {
      const first = await this.keys.findOneBy({ id });
      if (!first) return 'refused';
      if (first.requestHash !== requestHash)
        throw new Refusal('invalid', msg('idempotency_key_reused', { header: IDEMPOTENCY_KEY }));
      if (first.answer) return first.answer;
      const change = isPlanned ? await changeOfRequest(this.engine, id) : undefined;
      if (change === 'lost') return 'unanswered';
      if (change !== 'under way' && this.engine.clock.now() >= first.awaitedUntil) {
        if (isPlanned) return 'unanswered';
        throw new Refusal('conflict', msg('request_under_way'));
      }
      await delay(LOOK_AGAIN_MS);
    }
  }

  /**
   * A refusal has changed nothing, unless an earlier try got further. Any other error may have come after the commit,
   * so its key stays taken.
   */
  private async carryOut(
    { id, secret }: Keyed,
    work: () => Promise<unknown>,
    isRepeat: boolean,
  ): Promise<unknown> {
    try {
      const body = await work();
      const stored: StoredAnswer = body instanceof WrittenJson ? { isWithChange: true } : { body };
      await this.note(this.keys.update(id, { answer: seal(secret, id, JSON.stringify(stored)) }));
      return body;
    } catch (error) {
      if (isCallersFault(error) && !isRepeat) await this.note(this.keys.delete(id));
      else await this.note(this.keys.update(id, { awaitedUntil: 0 }));
      throw error;
    }
  }

  /** Stores the outcome of a request. A failure is only logged, because the request is over and must be answered. */
  private async note(write: Promise<unknown>): Promise<void> {
    await write.catch(({ message }: Error) =>
      this.engine.log.error({ cause: message }, "a request's end was not stored"),
    );
  }
}
