/** SQL as it is sent. With `values` it is one statement; without, any number. */
export interface Statement {
  text: string;
  values?: string[];
}

/** Takes results as they arrive, so that nothing has to hold all the rows. */
export interface ResultSink {
  columns(names: string[]): void;
  row(cells: unknown[]): void;
  /** Ends a statement's result, with what the server said of it, such as `UPDATE 3`. */
  done(summary?: string): void;
  notice(text: string): void;
}

/** A connection to one kind of database. */
export interface SqlSession {
  run(statements: Statement[]): Promise<void>;
  /** Whether closing would roll something back. */
  isInTransaction(): boolean;
  /** Asks the server, over another connection, to stop what it is running. */
  cancel(): Promise<void>;
  /** Makes a `run` that is under way fail. */
  close(): void;
}
