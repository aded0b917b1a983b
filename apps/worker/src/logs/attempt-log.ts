import { StringDecoder } from 'node:string_decoder';
import { Mask } from '@daywheel/connectors/mask';
import type { Backlog } from './backlog';
import type { LogBudget } from './budget';

/** One attempt's output as masked, valid UTF-8. */
export class AttemptLog {
  readonly mask = new Mask();
  readonly backlog: Backlog;
  /** The attempt's code, until it is stored. */
  unstoredCode: string | null = null;
  private readonly decoder = new StringDecoder();
  private atLineStart = true;

  constructor(
    readonly attemptId: number,
    private readonly budget: LogBudget,
    private readonly onChange: (log: AttemptLog) => void,
  ) {
    this.backlog = budget.newBacklog(attemptId);
  }

  /** Whether the task's output should be left where it is for now. */
  mustWait(): boolean {
    return !this.budget.admits(this.backlog);
  }

  write(output: Buffer | string): void {
    this.budget.spend(() => {
      const text = this.decoder.write(output);
      if (text === '') return;
      this.atLineStart = text.endsWith('\n');
      this.append(this.mask.next(text));
    });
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

  private append(text: string): void {
    if (text === '') return;
    this.backlog.append(Buffer.from(text));
    this.onChange(this);
  }
}
