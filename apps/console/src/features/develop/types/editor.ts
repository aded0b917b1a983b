import type { ComponentType } from 'react';

/** What the console shows for a task type. */
export interface Editor {
  /** Edits the type's own setting in the draft. */
  Settings: ComponentType;
  /** Asks a new task for what the starter leaves empty. Each form item is named by its path in the definition. */
  Questions?: ComponentType;
}
