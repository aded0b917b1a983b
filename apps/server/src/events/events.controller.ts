import { PassThrough } from 'node:stream';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller, StreamableFile } from '@nestjs/common';
import { fromEvent, interval, map, merge, startWith, throttleTime } from 'rxjs';
import { type Call, Endpoint } from '../http/endpoint';

const AT_MOST_EVERY_MS = 500;
/** Proxies close a connection that is silent for a minute. */
const HEARTBEAT_MS = 25_000;

@Controller()
export class EventsController {
  constructor(private readonly engine: Engine) {}

  /**
   * An event does not say what changed, so it needs no role. One is sent at once, for changes missed while
   * disconnected.
   */
  @Endpoint('GET /events')
  stream({ reply }: Call<'GET /events'>): StreamableFile {
    const changes = fromEvent(this.engine.signals, 'changed').pipe(
      startWith(null),
      throttleTime(AT_MOST_EVERY_MS, undefined, { leading: true, trailing: true }),
      map(() => 'data: changed\n\n'),
    );
    const heartbeats = interval(HEARTBEAT_MS).pipe(map(() => ':\n\n'));
    const output = new PassThrough();
    const subscription = merge(changes, heartbeats).subscribe(
      (text) => output.writableNeedDrain || output.write(text),
    );
    output.once('close', () => subscription.unsubscribe());
    reply.header('x-accel-buffering', 'no');
    return new StreamableFile(output, { type: 'text/event-stream' });
  }
}
