import { createHmac, hash } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { IDEMPOTENCY_KEY, MAX_REQUEST_KEY_LENGTH } from '@daywheel/core/api/route';
import { translateAll } from '@daywheel/core/messages/answers';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { SECOND } from '@daywheel/core/time/duration';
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
import { requestedLanguage } from './language';
import { isCallersFault } from './problem.filter';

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
    while (!(await this.claim(keyed))) {
      const answer = await this.awaitFirst(keyed);
      if (!answer) continue;
      request.isRepeat = true;
      return of((JSON.parse(unseal(keyed.secret, keyed.id, answer)) as { body?: unknown }).body);
    }
    // The answer is stored as it is sent, in the first request's language.
    const answer = async (): Promise<unknown> =>
      translateAll(await lastValueFrom(next.handle()), requestedLanguage(request));
    return of(await this.carryOut(keyed, answer));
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
      id: `${caller.accountId}/${hash('sha256', key, 'base64url')}`,
      secret,
      requestHash: createHmac('sha256', secret)
        .update(JSON.stringify([method, url, body]))
        .digest('base64url'),
    };
  }

  private claim({ id, requestHash }: Keyed): Promise<boolean> {
    const now = this.engine.clock.now();
    return insertIfNew(this.keys, { id, requestHash, createdAt: now, awaitedUntil: now + ANSWER_WAIT });
  }

  /** Gives null if the first request was refused, which frees its key. */
  private async awaitFirst({ id, requestHash }: Keyed): Promise<Buffer | null> {
    for (;;) {
      const first = await this.keys.findOneBy({ id });
      if (!first) return null;
      if (first.requestHash !== requestHash)
        throw new Refusal('invalid', msg('idempotency_key_reused', { header: IDEMPOTENCY_KEY }));
      if (first.answer) return first.answer;
      if (this.engine.clock.now() >= first.awaitedUntil) {
        throw new Refusal('conflict', msg('request_under_way'));
      }
      await delay(LOOK_AGAIN_MS);
    }
  }

  /** A refusal has changed nothing. Any other error may have come after the commit, so its key stays taken. */
  private async carryOut({ id, secret }: Keyed, work: () => Promise<unknown>): Promise<unknown> {
    try {
      const body = await work();
      const answer = seal(secret, id, JSON.stringify({ body }));
      await this.note(this.keys.update(id, { answer }));
      return body;
    } catch (error) {
      if (isCallersFault(error)) await this.note(this.keys.delete(id));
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
