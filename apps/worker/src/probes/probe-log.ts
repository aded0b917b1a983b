import { TaskLog } from '../logs/task-log';

const KEPT = 500;
/** Beyond this a probe's output stays in its pipe, so that a loud one costs the worker nothing until it times out. */
const MOST_READ = 4 * 2 ** 20;

/** A probe has no stored log. The end of its output is a part of its answer. */
export class ProbeLog extends TaskLog {
  tail = '';
  private length = 0;

  mustWait(): boolean {
    return this.length > MOST_READ;
  }

  setCode(): void {}

  protected append(text: string): void {
    this.length += text.length;
    this.tail = (this.tail + text).slice(-KEPT);
  }
}
