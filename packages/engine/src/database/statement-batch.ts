import pg from 'pg';

/** SQL that is prepared once per connection. Every join in it must be an index look-up. */
export interface Statement {
  name: string;
  text: string;
}

interface Column {
  name: string;
  parse(text: string): unknown;
}

interface Entry {
  statement: Statement;
  values: unknown[];
  rows: unknown[];
  columns?: Column[];
  resolve(rows: unknown[]): void;
  reject(error: unknown): void;
}

const { prepareValue } = (
  pg as unknown as { utils: { prepareValue: (value: unknown) => string | Buffer | null } }
).utils;

/** The statements that each connection has prepared, by name, with their columns. */
const prepared = new WeakMap<pg.ClientBase, Map<string, Column[]>>();

/**
 * Prepared statements that go to the database in one write and come back in one answer. The driver would write, wait
 * and ask for the columns once for each, which is much of the server's time in a hand-off. If one fails, all do.
 */
export class StatementBatch extends pg.Query {
  private readonly entries: Entry[] = [];
  private readonly known: Map<string, Column[]>;
  private written = 0;
  private completed = 0;
  private isWhole = false;
  private failure: unknown;

  constructor(private readonly client: pg.ClientBase) {
    super('');
    this.known = prepared.get(client) ?? new Map<string, Column[]>();
    prepared.set(client, this.known);
  }

  add<Row>(statement: Statement, values: unknown[]): Promise<Row[]> {
    const mapped = values.map((value) => prepareValue(value));
    return new Promise<unknown[]>((resolve, reject) => {
      if (this.failure) reject(this.failure);
      else this.entries.push({ statement, values: mapped, rows: [], resolve, reject });
    }) as Promise<Row[]>;
  }

  /** Has the database begin on the statements so far. It answers nothing until `send`. */
  sendAhead(): void {
    if (this.written === 0) this.client.query(this);
    else this.submit((this.client as pg.Client).connection);
  }

  send(): void {
    this.isWhole = true;
    this.sendAhead();
  }

  // The driver calls the rest.

  override submit = (connection: pg.Connection): void => {
    connection.stream.cork();
    for (const entry of this.entries.slice(this.written)) {
      const { name, text } = entry.statement;
      entry.columns = this.known.get(name);
      if (!entry.columns) {
        // It may have been prepared by a batch that then failed.
        connection.close({ type: 'S', name }, true);
        connection.parse({ name, text, types: [] }, true);
      }
      connection.bind({ statement: name, values: entry.values as string[] }, true);
      if (!entry.columns) connection.describe({ type: 'P' }, true);
      connection.execute({}, true);
    }
    this.written = this.entries.length;
    if (this.isWhole) connection.sync();
    connection.stream.uncork();
  };

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    this.entries[this.completed]!.columns = fields.map(({ name, dataTypeID }) => ({
      name,
      parse: this.client.getTypeParser(dataTypeID) as Column['parse'],
    }));
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    const { columns, rows } = this.entries[this.completed]!;
    const row: Record<string, unknown> = {};
    columns!.forEach((column, position) => {
      const text = fields[position] ?? null;
      row[column.name] = text === null ? null : column.parse(text);
    });
    rows.push(row);
  }

  handleCommandComplete(): void {
    const { statement, columns = [] } = this.entries[this.completed++]!;
    this.known.set(statement.name, columns);
  }

  handleError(error: unknown): void {
    this.failure = error;
    for (const entry of this.entries) entry.reject(error);
  }

  handleReadyForQuery(): void {
    for (const entry of this.entries) entry.resolve(entry.rows);
  }
}
