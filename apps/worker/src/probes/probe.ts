import { asProbed } from '@daywheel/core/definition/probed-task';
import { inOneLine, type WaitFor } from '@daywheel/core/definition/wait-for';
import type { ProbeOutcome } from '@daywheel/core/lifecycle/waits';
import type { Message } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import type { ProbeClaim, ProbeResult } from '@daywheel/protocol/probe';
import { Attempt } from '../attempt';
import type { TaskVersion } from '../versions';
import type { WorkerContext } from '../worker-context';
import { ProbeLog } from './probe-log';

const ANSWER_LENGTH = 500;

export interface Verdict {
  outcome: ProbeOutcome;
  answer: Message;
}

/** A probe has all that an attempt of its task has, so the runners serve it too. */
export class Probe extends Attempt {
  declare readonly log: ProbeLog;
  readonly wait: WaitFor;
  readonly probeId: number;

  constructor(workerContext: WorkerContext, claim: ProbeClaim, version: TaskVersion, signal: AbortSignal) {
    super(
      workerContext,
      { ...claim, attemptId: 0, number: 0, parentId: null },
      { ...version, definition: asProbed(version.definition, claim.judgesWhen) },
      new ProbeLog(),
      signal,
    );
    this.wait = version.definition.wait_for ?? {};
    this.probeId = claim.probeId;
  }

  override taskSecrets(): Promise<(name: string) => string> {
    return super.taskSecrets('wait_for');
  }

  /** Without a verdict, the probe was not made. */
  resultOf(verdict?: Verdict): ProbeResult {
    const { log, code, probeId, claim } = this;
    const answer = verdict?.answer.mapTexts((text) => log.storable(text, ANSWER_LENGTH));
    return {
      instanceId: claim.instanceId,
      probeId,
      outcome: verdict?.outcome ?? 'unanswered',
      target: code === null ? null : log.storable(inOneLine(code), ANSWER_LENGTH),
      answer: answer ? serializeMessage(answer) : null,
    };
  }

  protected override fillsIn(setting: string | number): boolean {
    return setting === 'wait_for';
  }

  protected override get holding(): object {
    return { probed: this.claim.instanceId };
  }
}
