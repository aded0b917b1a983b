import type { Reaction } from '../../lifecycle/reactions';
import { concludeAttempts, goesOn } from './attempts';
import { settleSteps } from './groups';
import { withStepInputs } from './inputs';
import { endRetries } from './retries';
import { startSlaSteps } from './sla';
import { stopRuns } from './stop';
import { fireStepTimers } from './timers';

export const stepsReaction: Reaction = {
  onMoved: settleSteps,
  onClaimed: withStepInputs,
  continuesAfter: goesOn,
  onContinued: concludeAttempts,
  onStopping: stopRuns,
  onCalledOff: endRetries,
  onRunningDue: fireStepTimers,
  onDeadlinesMissed: startSlaSteps,
};
