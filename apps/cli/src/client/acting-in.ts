import { environmentFlag, PROD } from '@daywheel/core/environment';
import { t } from '../language';
import { printError } from './printable';

// DAYWHEEL_ENV may have been set long ago, so a command outside prod says where it is.

let actingIn: string | undefined;

/** The first environment that a command connects to is its own. */
export function announceEnvironment(environment: string): void {
  if (actingIn !== undefined) return;
  actingIn = environment;
  if (environment !== PROD) printError(t('acting_in', { environment }));
}

/** For the start of a question. */
export const environmentLabel = (): string => ((actingIn ?? PROD) === PROD ? '' : `[${actingIn}] `);

/** For the end of a command that is suggested. */
export const sameEnvironment = (): string => environmentFlag(actingIn ?? PROD);
