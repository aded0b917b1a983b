import type { TaskDefinition } from '@daywheel/core/definition/task';
import { MAX_TIMELINE_INSTANCES } from '@daywheel/core/limits';
import type { Queryable } from '../../database/connection';
import { pagesOf } from './pace';

/** What a timeline needs of an instance's version. None of it ever changes. */
export interface Facts {
  id: number;
  task: string;
  sla: TaskDefinition['sla'] | null;
  zone: string;
}

const MOST_KEPT = 5 * MAX_TIMELINE_INSTANCES;

const FACTS = `SELECT v.id, t.name AS task, v.definition -> 'sla' AS sla, v.timezone AS zone
  FROM version v JOIN task t ON t.id = v.task_id WHERE v.id = ANY($1::bigint[])`;

/** Caches them, since an open timeline is read again at every change, and looking them up costs more than the rest. */
export class VersionFacts {
  private known = new Map<number, Facts>();

  constructor(private readonly db: Queryable) {}

  /** The answer holds at least these versions, unless they have been deleted. */
  async including(ids: number[]): Promise<ReadonlyMap<number, Facts>> {
    if (this.known.size > MOST_KEPT) this.known = new Map();
    const { known } = this;
    const unknown = [...new Set(ids.filter((id) => !known.has(id)))];
    const pages = [...pagesOf(unknown)].map((page) => this.db.query<Facts>(FACTS, [page]));
    for (const facts of (await Promise.all(pages)).flat()) known.set(facts.id, facts);
    return known;
  }
}
