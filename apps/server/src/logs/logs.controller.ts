import type { LogMatches, LogPart } from '@daywheel/core/api/logs';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller, type StreamableFile } from '@nestjs/common';
import { download } from '../http/download';
import { type Call, Endpoint } from '../http/endpoint';
import { attemptLog, findAttempt, readLogPart } from './attempt-log';
import { instanceLog } from './instance-log';
import { searchLog } from './log-search';

const READ = 'GET /instances/:instanceId/attempts/:attemptNumber/log';
const SEARCH = 'GET /instances/:instanceId/attempts/:attemptNumber/log/search';
const DOWNLOAD = 'GET /instances/:instanceId/log';

/** Reads the first part now, while a log that cannot be read can still be answered with the reason. */
async function begun(content: AsyncGenerator<string>): Promise<AsyncIterable<string>> {
  const first = await content.next();
  return (async function* () {
    if (!first.done) yield first.value;
    yield* content;
  })();
}

@Controller()
export class LogsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(READ)
  async read({ params, query, signal }: Call<typeof READ>): Promise<LogPart> {
    return readLogPart(
      this.engine,
      await findAttempt(this.engine, params.instanceId, params.attemptNumber),
      query,
      signal,
    );
  }

  @Endpoint(SEARCH)
  async search({ params, query }: Call<typeof SEARCH>): Promise<LogMatches> {
    return searchLog(
      this.engine,
      await findAttempt(this.engine, params.instanceId, params.attemptNumber),
      query,
    );
  }

  @Endpoint(DOWNLOAD)
  async download({
    params: { instanceId },
    query: { attempt, follow },
    signal,
  }: Call<typeof DOWNLOAD>): Promise<StreamableFile> {
    const following = follow ? signal : undefined;
    const content = attempt
      ? attemptLog(this.engine, await findAttempt(this.engine, instanceId, attempt), following)
      : instanceLog(this.engine, instanceId, following);
    return download(
      await begun(content),
      'text/plain',
      `instance-${instanceId}${attempt ? `-${attempt}` : ''}.log`,
    );
  }
}
