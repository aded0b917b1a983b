import { MAX_LISTED } from '@daywheel/core/limits';
import type { Reference } from '@daywheel/core/parameters/placeholders';
import {
  type ReadValue,
  SHOWN_VALUE_LENGTH,
  type ValueSource,
  ValueSources,
} from '@daywheel/core/parameters/value-sources';
import { textOfValue } from '@daywheel/core/parameters/values';
import { Refusal } from '@daywheel/core/refusal';

export interface Fetchers {
  up(): Promise<ValueSource[]>;
  previous(): Promise<ValueSource | null>;
}

/** The values that one attempt reads. Each kind is fetched once, and only if a text names it. */
export class ValueReading {
  sources = new ValueSources([]);
  private up: ValueSource[] | undefined;
  private previous: ValueSource | null | undefined;
  private readonly read = new Map<string, ReadValue>();

  constructor(private readonly fetchers: Fetchers) {}

  async fetch(wanted: { up: boolean; previous: boolean }): Promise<void> {
    if (wanted.up) this.up ??= await this.fetchers.up();
    if (wanted.previous && this.previous === undefined) this.previous = await this.fetchers.previous();
    this.sources = new ValueSources(this.up ?? [], this.previous ?? undefined);
  }

  /** The value's text, or nothing if its default is to stand in. Refuses one that has neither. */
  readonly textOf = ({ value: name, fallback }: Reference): string | undefined => {
    const text = this.note(name);
    if (text !== undefined || fallback !== undefined) return text;
    throw new Refusal('invalid', this.sources.explainAbsence(name));
  };

  /** Refuses a value, or a task's values, that the attempt may not read. */
  check(name: string): void {
    const refusal = this.sources.refusalOf(name);
    if (refusal) throw new Refusal('invalid', refusal);
  }

  /** Records that the attempt read this value. */
  note(name: string): string | undefined {
    this.check(name);
    const { value, source } = this.sources.find(name);
    const text = value === undefined ? undefined : textOfValue(value);
    if (this.read.size < MAX_LISTED && name.length <= SHOWN_VALUE_LENGTH)
      this.read.set(name, {
        name,
        text: text?.slice(0, SHOWN_VALUE_LENGTH) ?? null,
        instanceId: source?.instanceId ?? null,
      });
    return text;
  }

  /** For the attempt's result. */
  get report(): string | undefined {
    return this.read.size > 0 ? JSON.stringify([...this.read.values()]) : undefined;
  }
}
