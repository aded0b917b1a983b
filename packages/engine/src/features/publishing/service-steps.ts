import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import { SERVICE_OPERATORS, SERVICE_OPTIONS } from '@daywheel/workflow/operators/treasure-data';
import { textReader } from '@daywheel/workflow/paths';
import { codeReachedBy } from '@daywheel/workflow/reading/reached-code';
import { problemsOnSql } from '@daywheel/workflow/reading/read-workflow';
import { TYPED_FILE } from '@daywheel/workflow/typed-workflow';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { readBundles } from './bundles';
import type { Candidate } from './candidates';
import { bringsOwnChange } from './reserved-pools';
import { refuseIfAny } from './problems';

const MAY_NEED_SERVICE = new RegExp([...SERVICE_OPERATORS, ...SERVICE_OPTIONS].join('|'));

/** Refuses the steps that need Treasure Data itself, if the project's connection `td` is a SQL database. */
export async function refuseServiceSteps(
  snapshot: Snapshot,
  projectId: number,
  candidates: Candidate[],
  pushed: ProjectFiles | undefined,
): Promise<void> {
  const workflows = candidates.filter((task) => task.next.definition.workflow && bringsOwnChange(task));
  if (workflows.length === 0) return;
  const sql = await snapshot.query(
    `SELECT name FROM project_credential
     WHERE project_id = $1 AND kind = 'connection' AND name = 'td' AND settings->>'type' IN ('postgres', 'mysql', 'trino')`,
    [projectId],
  );
  if (sql.length === 0) return;
  snapshot.weigh(Infinity);
  const filesIn = await readBundles(snapshot, pushed ? [] : workflows.map(({ next }) => next.bundleHash));
  refuseIfAny(
    workflows.flatMap(({ name, next: { definition, bundleHash } }) => {
      const files = pushed ?? filesIn(bundleHash);
      const workflow = definition.workflow!;
      if (![...codeReachedBy(workflow, files)].some((code) => MAY_NEED_SERVICE.test(code))) return [];
      const { file = TYPED_FILE, text } = workflow;
      const problems = problemsOnSql(file, text === undefined ? textReader(files) : () => text);
      return problems.map((problem) => ({ ...problem, task: name }));
    }),
  );
}
