import { StringDecoder } from 'node:string_decoder';
import { LOG_HEAD_BYTES, LOG_TAIL_BYTES } from '@daywheel/core/limits';
import { Mask } from '@daywheel/connectors/mask';
import type { LogChunk } from '@daywheel/protocol/attempt';

const SMALL_CHUNK_BYTES = 16 * 1024;
const BACKLOG_BYTES = 2 * 2 ** 20;

/** One attempt's output as masked, valid UTF-8. Of what waits to be stored, only head and tail are held. */
export class AttemptLog {
  readonly mask = new Mask();
  /** The attempt's code, until it is stored. */
  unstoredCode: string | null = null;
  private readonly decoder = new StringDecoder();
  private chunks: LogChunk[] = [];
  private size = 0;
  private taken = 0;
  private atLineStart = true;

  constructor(
    readonly attemptId: number,
    private readonly onChange: (log: AttemptLog) => void,
  ) {}

  get hasChunks(): boolean {
    return this.chunks.length > 0;
  }

  /**
   * Whether the task's output should wait for the server. Past the log's head it need not, since only the tail
   * is kept.
   */
  get isBackedUp(): boolean {
    return this.taken < LOG_HEAD_BYTES && this.size - this.taken > BACKLOG_BYTES;
  }

  write(output: Buffer | string): void {
    const text = this.decoder.write(output);
    if (text === '') return;
    this.atLineStart = text.endsWith('\n');
    this.append(this.mask.next(text));
  }

  line(text: string): void {
    this.write(`${this.atLineStart ? '' : '\n'}${text}\n`);
  }

  /** Shortens a text for the log. It is masked first, since half a secret would not be recognised. */
  excerpt(text: string, length: number): string {
    const masked = this.mask.apply(text);
    return masked.length > length ? `${masked.slice(0, length)}…` : masked;
  }

  setCode(code: string): void {
    this.unstoredCode = code;
    this.onChange(this);
  }

  end(): void {
    this.append(this.mask.end(this.decoder.end()));
    this.unstoredCode = null;
  }

  takeChunks(): LogChunk[] {
    this.taken = this.size;
    return this.chunks.splice(0);
  }

  private append(text: string): void {
    if (text === '') return;
    const content = Buffer.from(text);
    const last = this.chunks.at(-1);
    if (last && last.content.length < SMALL_CHUNK_BYTES)
      last.content = Buffer.concat([last.content, content]);
    else this.chunks.push({ attemptId: this.attemptId, position: this.size, content });
    this.size += content.length;

    const tailStart = this.size - LOG_TAIL_BYTES;
    if (tailStart > LOG_HEAD_BYTES) {
      this.chunks = this.chunks.filter(
        (chunk) => chunk.position < LOG_HEAD_BYTES || chunk.position + chunk.content.length > tailStart,
      );
    }
    this.onChange(this);
  }
}
