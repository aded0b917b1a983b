import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../../e2e/support/folders';
import { pollUntil } from './poll';

const LINE_BYTES = 20;

/** A file to which each task appends the time. Daywheel and the baselines are all measured by it. */
export class Stamps {
  private readonly file = join(temporaryFolder({ stamps: '' }), 'stamps');
  readonly command = `date +%s%N >> ${this.file}`;

  get count(): number {
    return Math.floor(statSync(this.file).size / LINE_BYTES);
  }

  /** Waits for this many, and gives them in order, in epoch milliseconds. */
  async read(count: number): Promise<number[]> {
    await pollUntil(`${count} tasks to run`, 200, () => this.count >= count);
    const lines = readFileSync(this.file, 'utf8').trim().split('\n');
    if (lines.length !== count) throw new Error(`${lines.length} tasks ran, not ${count}.`);
    return lines.map((line) => Number(line.slice(0, -3)) / 1000).sort((a, b) => a - b);
  }
}
