import { msg } from '@daywheel/core/messages/message';
import { KnownError } from '@daywheel/core/refusal';
import { SECOND } from '@daywheel/core/time/duration';
import { z } from 'zod';
import { parseIfJson } from '@daywheel/workflow/operators/fields';
import { mayPass, type RetryPolicy, sendWithRetries } from '../../http/send-with-retries';
import type { HttpResponse } from '../../http/send-request';
import type { TaskLog } from '../../logs/task-log';

const TIMEOUT = 300 * SECOND;
/** For a server that has not answered once, whose address may be wrong. */
const FIRST_TRIES = 8;
export const LONGEST_ANSWER_BYTES = 32 * 2 ** 20;

const errorSchema = z.object({ text: z.string().optional(), error: z.string().optional() });

interface Call {
  /** Given, even empty, it makes the call a POST. */
  fields?: Record<string, string | number | undefined>;
  query?: string;
  /** A status that is an answer too, such as 409 for what exists already. */
  allow?: number;
  /** Its answer is JSON. Anything else, such as a page about maintenance, is a fault that may pass. */
  isJson?: boolean;
  signal?: AbortSignal;
}

/** Version 3 of Treasure Data's REST API. Every call that we make is safe to repeat. */
export class TreasureDataApi {
  private hasAnswered = false;

  constructor(
    private readonly server: { endpoint: string; password: string },
    private readonly attempt: { log: TaskLog; signal: AbortSignal },
  ) {}

  async call(
    path: string[],
    { fields, query = '', allow, isJson = false, signal = this.attempt.signal }: Call = {},
  ): Promise<HttpResponse> {
    const { endpoint, password } = this.server;
    const given = Object.entries(fields ?? {}).flatMap(([name, value]): [string, string][] =>
      value === undefined ? [] : [[name, String(value)]],
    );
    const request = {
      method: fields ? 'POST' : 'GET',
      url: `${endpoint.replace(/\/$/, '')}/v3/${path.map(encodeURIComponent).join('/')}${query}`,
      headers: { authorization: `TD1 ${password}`, 'content-type': 'application/x-www-form-urlencoded' },
      body: fields && new URLSearchParams(given).toString(),
      keepBytes: LONGEST_ANSWER_BYTES,
    };
    const response = await sendWithRetries(request, this.retryPolicy(isJson), {
      log: this.attempt.log,
      signal,
    });
    if (response.status === 200 || response.status === allow) return response;
    const { text, error } = errorSchema.safeParse(parseIfJson(response.text)).data ?? {};
    throw new KnownError(
      msg('td_refused', {
        status: response.status,
        path: path.join('/'),
        cause: text ?? error ?? response.statusText,
      }),
    );
  }

  /** As in Digdag, an outage is waited out. A job runs on through it, and giving up would run its query twice. */
  private retryPolicy(isJson: boolean): RetryPolicy {
    return {
      timeout: TIMEOUT,
      triesAgain: (tried, response) => {
        if (!response) return this.hasAnswered || tried < FIRST_TRIES;
        this.hasAnswered = true;
        const { status, text } = response;
        return mayPass(status) || (isJson && status === 200 && typeof parseIfJson(text) === 'string');
      },
    };
  }
}
