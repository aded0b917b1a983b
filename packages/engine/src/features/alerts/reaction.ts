import type { Reaction } from '../../lifecycle/reactions';
import { alertOnGenerationError } from './generation-error';
import { alertOnMissedDeadlines, alertOnMoves } from './instance-alerts';

export const alertsReaction: Reaction = {
  onMoved: alertOnMoves,
  onDeadlinesMissed: alertOnMissedDeadlines,
  onGenerationFailed: alertOnGenerationError,
};
