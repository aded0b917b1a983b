import { z } from 'zod';
import { MAX_DEPENDENCIES, MAX_TEXT_LENGTH } from '../../limits';
import { msg } from '../../messages/message';
import { serializeMessage } from '../../messages/serialize';
import { bareKeyword, file, filled, isMap, list, settings, storableJson } from '../fields';
import { defineTaskType, textsIn } from './module';

const word = filled(MAX_TEXT_LENGTH);

/** As in a task file, where `select` and `exclude` become a task for each node. */
export const dbtSettings = settings(
  {
    project_dir: file.optional().describe("The folder with dbt_project.yml; the task file's by default"),
    select: list(word).optional().describe("Which nodes get a task, in dbt's syntax; all by default"),
    exclude: list(word).optional().describe("Which nodes and tests are left out, in dbt's syntax"),
    nodes: list(word, MAX_DEPENDENCIES).optional().describe('Makes it one task, which builds these'),
    skip: list(word, MAX_DEPENDENCIES).optional().describe('What a task with nodes leaves out'),
    target: word.optional().describe("One of the profile's targets"),
    profiles_dir: word.optional().describe('The folder with profiles.yml, from project_dir'),
    vars: storableJson(z.record(z.string(), z.unknown(), serializeMessage(msg('must_be_map_of_values'))))
      .optional()
      .describe("Values for dbt's var()"),
    args: z
      .preprocess((value) => [value].flat(), z.array(word))
      .optional()
      .describe('More arguments for dbt build, such as --full-refresh'),
    command: word
      .optional()
      .describe('The dbt program, or a virtual environment that has it; dbt by default'),
  },
  { models: msg('did_you_mean', { name: 'select' }), selector: msg('dbt_no_named_selectors') },
);

export const dbt = defineTaskType({
  schema: dbtSettings.superRefine(({ nodes, select, exclude }, context) => {
    const refuse = (code: 'dbt_nodes_or_select' | 'dbt_needs_nodes', key: string): void =>
      context.addIssue({ code: 'custom', path: [key], message: serializeMessage(msg(code)) });
    if (!nodes?.length) refuse('dbt_needs_nodes', 'nodes');
    else if (select ?? exclude) refuse('dbt_nodes_or_select', select ? 'select' : 'exclude');
  }),
  description: 'A dbt project, which gives a task for each model, seed and snapshot',
  starter: { nodes: [] },
  syntax: 'shell',
  reads: 'any_file',
  paramsLanguage: 'value',
  takesImage: true,
  jsonSetting: 'vars',
  texts: ({ target, profiles_dir, vars, args }) => textsIn({ target, profiles_dir, vars, args }),
  marksTaskFile: {
    inValue: (value) =>
      isMap(value) && Object.keys(value).some((key) => /^(projectdir|select|nodes)$/.test(bareKeyword(key))),
    inText: /project.?dir|select|nodes/i,
  },
});
