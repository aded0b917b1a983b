import type { ChangeKinds } from '../runtime/changes/kind';

/** Every kind of change, by the name that is stored with it. */
export const CHANGE_KINDS: ChangeKinds = {};
