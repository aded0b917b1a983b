import type { z } from 'zod';
import { checks } from './checks';
import { dbt } from './dbt';
import { external } from './external';
import { http } from './http';
import { mail } from './mail';
import type { TaskTypeModule } from './module';
import { python } from './python';
import { shell } from './shell';
import { sql } from './sql';
import { virtual } from './virtual';
import { workflow } from './workflow';

/** Every task type, by the name of its setting, in the order in which they are offered. `checks` gives way to any other. */
const MODULES = { shell, python, sql, dbt, http, mail, virtual, external, workflow, checks };

export type TaskType = keyof typeof MODULES;
export type SettingsOf<Type extends TaskType> = (typeof MODULES)[Type]['starter'];

export const TASK_TYPES = Object.keys(MODULES) as TaskType[];

const BY_TYPE: { [Type in TaskType]: TaskTypeModule<SettingsOf<Type>> } = MODULES;

export function moduleOf<Type extends TaskType>(type: Type): TaskTypeModule<SettingsOf<Type>> {
  return BY_TYPE[type];
}

/** The part of a definition's schema that says what the task runs. */
export const typeSettings = Object.fromEntries(
  TASK_TYPES.map((type) => [type, moduleOf(type).schema.optional().describe(moduleOf(type).description)]),
) as { [Type in TaskType]: z.ZodOptional<z.ZodType<SettingsOf<Type>>> };
