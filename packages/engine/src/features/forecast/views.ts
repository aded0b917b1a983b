import type { InstanceOutlook, Outlook, OutlookStatus, PathLeg, SlotRef } from '@daywheel/core/api/forecast';
import { isBlocked, type Job, type Leg, willBeSkipped } from '@daywheel/core/forecast/job';
import { delayOf, readyAt } from '@daywheel/core/forecast/path';
import { isAtRisk } from '@daywheel/core/forecast/risk';
import { hasEnded } from '@daywheel/core/lifecycle/states';
import { formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';
import type { TaskNames } from '../diagnosis/obstacle';

/** The projects that whoever asks may see, or null for all. */
export type Visible = number[] | null;

export function statusOf(leg: Leg): OutlookStatus {
  if (leg.cause === null) return 'expected';
  if (willBeSkipped(leg)) return 'skipped';
  return isBlocked(leg) ? 'blocked' : 'unknown';
}

const between = (from: number | null, to: number | null): number | null =>
  from === null || to === null ? null : Math.max(0, to - from);

/** Puts legs into the API's terms, as far as the asker may know them. */
export class Views {
  private constructor(
    private readonly visible: Visible,
    private readonly tasks: Map<number, TaskNames>,
  ) {}

  /** For these legs, and the roots of their causes. */
  static async of(db: Queryable, visible: Visible, legs: (Leg | undefined)[]): Promise<Views> {
    const taskIds = new Set(legs.flatMap((leg) => [leg?.taskId, leg?.cause?.root.taskId]));
    const rows = await db.query<TaskNames>(
      `SELECT t.id AS "taskId", p.id AS "projectId", p.name AS project, t.name AS task,
         coalesce(v.timezone, p.timezone) AS timezone
       FROM task t JOIN project p ON p.id = t.project_id LEFT JOIN version v ON v.id = t.version_id
       WHERE t.id = ANY($1::int[])`,
      [[...taskIds]],
    );
    return new Views(visible, new Map(rows.map((row) => [row.taskId, row])));
  }

  outlook(leg: Leg): Outlook {
    const { cause } = leg;
    const status = statusOf(leg);
    return {
      status,
      end: status === 'expected' ? this.time(leg, leg.end) : null,
      earliestEnd: status === 'unknown' ? this.time(leg, leg.end) : null,
      cause: cause && { ...this.ref(cause.root), kind: this.maySee(cause.root) ? cause.kind : 'hidden' },
    };
  }

  instance(job: Job, responsible: Leg | undefined): InstanceOutlook {
    const atRisk = isAtRisk(job);
    return {
      ...this.ref(job),
      ...this.outlook(job),
      start: this.time(job, knownStart(job)),
      deadline: this.time(job, job.deadline),
      atRisk,
      responsible:
        atRisk && responsible ? { ...this.ref(responsible), delay: this.delay(responsible) } : null,
    };
  }

  leg(leg: Leg): PathLeg {
    const isShown = this.maySee(leg);
    const start = isShown ? knownStart(leg) : null;
    const end = isShown && leg.cause === null ? leg.end : null;
    const ready = start === null ? null : Math.min(start, readyAt(leg));
    return {
      ...this.ref(leg),
      readyAt: this.time(leg, ready),
      start: this.time(leg, start),
      end: this.time(leg, end),
      upstreams: between(leg.dueAt, ready),
      queueing: between(ready, start),
      running: between(start, end),
      usual: isShown ? leg.usual : null,
      isForecast: leg.state === null || !hasEnded(leg.state),
    };
  }

  private ref(leg: Leg): SlotRef {
    const { project, task } = this.tasks.get(leg.taskId)!;
    const planTime = this.time(leg, leg.planTime);
    return { id: this.maySee(leg) ? leg.id : null, project, task, state: leg.state, planTime };
  }

  private delay(leg: Leg): number | null {
    return this.maySee(leg) && delayOf(leg) > 0 ? delayOf(leg) : null;
  }

  private time(leg: Leg, time: number | null): string | null {
    return time === null || !this.maySee(leg) ? null : formatTime(time, this.tasks.get(leg.taskId)!.timezone);
  }

  private maySee({ taskId }: Leg): boolean {
    return this.visible?.includes(this.tasks.get(taskId)!.projectId) ?? true;
  }
}

/** Where something is in doubt, a start that is still to come is only a lower bound. */
function knownStart(leg: Leg): number | null {
  return leg.cause === null || leg.state === 'running' ? leg.start : null;
}
