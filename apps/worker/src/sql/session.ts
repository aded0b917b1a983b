/** SQL as it is sent. With `values` it is one statement; without, any number. */
export interface Statement {
  text: string;
  values?: string[];
  /** The line of the script on which the text begins. */
  line?: number;
}

/** These two are for PostgreSQL, and hold for all of a session's statements. */
export interface SessionSettings {
  /** Schemas, quoted and with commas between. */
  searchPath?: string;
  isReadOnly?: boolean;
}

/** Whom a session works for. */
export interface SessionContext extends SessionSettings {
  installation: string;
  instanceId: number;
  /** The number of the attempt, and 0 for a probe. */
  attempt: number;
}

/** Takes results as they arrive, so that nothing has to hold all the rows. */
export interface ResultSink {
  /** `numeric` marks the columns of numbers, of which those that a double cannot hold arrive as text. */
  columns(names: string[], numeric?: boolean[]): void;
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
