import { messageOfError } from '@daywheel/core/error-cause';
import { MAX_PROBE_TIME } from '@daywheel/core/limits';
import { msg, sentences } from '@daywheel/core/messages/message';
import { KnownError, Refusal } from '@daywheel/core/refusal';
import { formatDuration, SECOND } from '@daywheel/core/time/duration';
import type { ProbeClaim, ProbeResult } from '@daywheel/protocol/probe';
import { inTurns } from '../files/turns';
import { isRuledOut } from '../runners/when';
import type { TaskVersion } from '../versions';
import type { WorkerContext } from '../worker-context';
import { probeFiles } from './files';
import { Probe, type Verdict } from './probe';
import { probeSingly } from './single';

/** A batch of files takes milliseconds, unless one of them is on a disk that hangs. */
const BATCH_TIME = 10 * SECOND;

export interface Job {
  claim: ProbeClaim;
  version: TaskVersion;
}

/** A `when` that is false, or cannot be judged, ends the wait. The attempt that follows is then skipped, or fails. */
async function verdictOfWhen(probe: Probe): Promise<Verdict | undefined> {
  try {
    return (await isRuledOut(probe)) ? { outcome: 'met', answer: msg('probe_not_needed') } : undefined;
  } catch (error) {
    if (!(error instanceof Refusal) || probe.signal.aborted) throw error;
    return { outcome: 'met', answer: sentences(msg('probe_when_failed'), error.detail) };
  }
}

/** Makes one probe, or one project's batch of files, and gives a result for each, whatever happens. */
export async function runProbes(
  workerContext: WorkerContext,
  jobs: Job[],
  controller: AbortController,
): Promise<ProbeResult[]> {
  const { signal } = controller;
  const { claim: first, version: own } = jobs[0]!;
  const allowed = first.isBatched ? BATCH_TIME : Math.min(own.timeout ?? Infinity, MAX_PROBE_TIME);
  const timer = setTimeout(
    () => controller.abort(new KnownError(msg('probe_timed_out', { timeout: formatDuration(allowed) }))),
    allowed,
  );
  const probes = jobs.map(({ claim, version }) => new Probe(workerContext, claim, version, signal));
  const probe = probes[0]!;
  const verdicts = new Map<Probe, Verdict>();
  let fault: unknown = new KnownError(msg('internal_error'));
  try {
    const left = probes.filter(({ version }) => version.definition.when === undefined);
    const conditional = probes.filter(({ version }) => version.definition.when !== undefined);
    const judgedBy = performance.now() + allowed / 2;
    await inTurns(own.projectId, conditional, async (each) => {
      const verdict = await verdictOfWhen(each);
      if (verdict) verdicts.set(each, verdict);
      else left.push(each);
      // The rest of the time is for the files. Those that are not reached are probed singly.
      return performance.now() < judgedBy;
    });
    if (probe.wait.file === undefined && left.length > 0) {
      const verdict = await probeSingly(probe);
      if (!signal.aborted) verdicts.set(probe, verdict);
    } else if (left.length > 0)
      await probeFiles(workerContext.launcher, left, (each, verdict) => verdicts.set(each, verdict));
  } catch (error) {
    fault = error;
  }
  clearTimeout(timer);
  for (const each of probes) each.giveBackFolders();
  // Which of a batch is at fault shows when each is probed by itself.
  if (!first.isBatched && !verdicts.has(probe))
    verdicts.set(probe, { outcome: 'broken', answer: messageOfError(signal.reason ?? fault) });
  return probes.map((each) => each.resultOf(verdicts.get(each)));
}
