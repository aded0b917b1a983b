import { Attempt } from './entities/attempt';
import { Instance } from './entities/instance';
import { Project } from './entities/project';
import { Task } from './entities/task';
import { Version } from './entities/version';
import { Backfills1798761660000 } from './migrations/backfills';
import { Scheduling1798761600000 } from './migrations/scheduling';
import { Steps1798761700000 } from './migrations/steps';

export const ENTITIES = [
  Attempt,
  Instance,
  Project,
  Task,
  Version,
  // Features add theirs here.
];

export const MIGRATIONS = [
  Scheduling1798761600000,
  Backfills1798761660000,
  Steps1798761700000,
  // They run in the order of the time that ends each name.
];
