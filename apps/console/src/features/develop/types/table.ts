import type { TaskType } from '@daywheel/core/definition/types/table';
import { checks } from './checks';
import { dbt } from './dbt';
import type { Editor } from './editor';
import { external } from './external';
import { http } from './http';
import { mail } from './mail';
import { python } from './python';
import { shell } from './shell';
import { sql } from './sql';
import { virtual } from './virtual';
import { workflow } from './workflow';

export const EDITORS: Record<TaskType, Editor> = {
  shell,
  python,
  sql,
  dbt,
  http,
  mail,
  virtual,
  external,
  workflow,
  checks,
};
