/** Collects the values of a statement that is put together from parts. */
export class Parameters {
  readonly values: unknown[] = [];

  /** Gives the placeholder to write. */
  add(value: unknown): string {
    return `$${this.values.push(value)}`;
  }
}
