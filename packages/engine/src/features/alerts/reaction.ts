import type { Reaction } from '../../lifecycle/reactions';
import { alertOnWarnings } from './check-warnings';
import { alertOnGenerationError } from './generation-error';
import { alertOnMissedDeadlines, alertOnMoves } from './instance-alerts';

export const alertsReaction: Reaction = {
  onMoved: alertOnMoves,
  onDeadlinesMissed: alertOnMissedDeadlines,
  onChecksWarned: alertOnWarnings,
  onGenerationFailed: alertOnGenerationError,
};
