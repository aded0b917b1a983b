import type { Backlog } from './backlog';
import type { LogBudget } from './budget';
import { TaskLog } from './task-log';

/** One attempt's output, on its way to a server. */
export class AttemptLog extends TaskLog {
  readonly backlog: Backlog;
  /** The attempt's code, until it is stored. */
  unstoredCode: string | null = null;

  constructor(
    readonly attemptId: number,
    private readonly budget: LogBudget,
    private readonly onChange: (log: AttemptLog) => void,
  ) {
    super();
    this.backlog = budget.newBacklog(attemptId);
  }

  mustWait(): boolean {
    return !this.budget.admits(this.backlog);
  }

  override write(output: Buffer | string): void {
    this.budget.spend(() => super.write(output));
  }

  setCode(code: string): void {
    this.unstoredCode = code;
    this.onChange(this);
  }

  override end(): void {
    super.end();
    this.unstoredCode = null;
  }

  protected append(text: string): void {
    if (text === '') return;
    this.backlog.append(Buffer.from(text));
    this.onChange(this);
  }
}
