import type { Message } from '../messages/message';

/** What a file says of some days. Where that is unclear, `label` has the words to ask about. */
export type Verdict = { working: boolean } | { label: string };

/** One event or row of a file of holidays: a run of days, both ends included. */
export interface Entry {
  first: number;
  last: number;
  verdict: Verdict;
  name: string;
  line?: number;
}

export interface Entries {
  entries: Entry[];
  /** What was passed over, in a few words each. */
  skipped: Message[];
  notes?: Message[];
}
