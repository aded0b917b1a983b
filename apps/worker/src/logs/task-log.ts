import { StringDecoder } from 'node:string_decoder';
import { Mask } from '@daywheel/connectors/mask';

/** The output of a task's code, as masked, valid UTF-8. */
export abstract class TaskLog {
  readonly mask = new Mask();
  private readonly decoder = new StringDecoder();
  private atLineStart = true;

  /** Whether the task's output should be left where it is for now. */
  abstract mustWait(): boolean;

  abstract setCode(code: string): void;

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

  /** The same, without a NUL or half a character, which PostgreSQL refuses. */
  storable(text: string, length: number): string {
    return this.excerpt(text, length).replace(/\0|\p{Cs}/gu, '\uFFFD');
  }

  end(): void {
    this.append(this.mask.end(this.decoder.end()));
  }

  protected abstract append(text: string): void;
}
