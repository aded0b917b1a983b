import { accountRoutes } from './accounts';
import { alertRoutes } from './alerts';
import { approvalRoutes } from './approvals';
import { backfillRoutes } from './backfills';
import { calendarRoutes } from './calendars';
import { changeRoutes } from './changes';
import { checkRoutes } from './checks';
import { credentialRoutes } from './credentials';
import { dayRoutes } from './days';
import { diagnosisRoutes } from './diagnosis';
import { draftRoutes } from './drafts';
import { environmentRoutes } from './environments';
import { fileDiffRoutes } from './file-diffs';
import { forecastRoutes } from './forecast';
import { instanceRoutes } from './instances';
import { logRoutes } from './logs';
import { operationRoutes } from './operations';
import { peopleRoutes } from './people';
import { poolRoutes } from './pools';
import { projectChangeRoutes } from './project-changes';
import { projectRoutes } from './projects';
import { runGroupRoutes } from './run-groups';
import { savedDraftRoutes } from './saved-drafts';
import { selectionRoutes } from './selections';
import { signalRoutes } from './signals';
import { tableRoutes } from './tables';
import { taskRoutes } from './tasks';
import { trendRoutes } from './trends';
import { variableRoutes } from './variables';
import { workerTokenRoutes } from './worker-tokens';
import { workflowRoutes } from './workflows';

/** The whole REST API. The server, its OpenAPI document, the CLI and the console all follow this table. */
export const routes = {
  ...accountRoutes,
  ...peopleRoutes,
  ...projectRoutes,
  ...projectChangeRoutes,
  ...environmentRoutes,
  ...taskRoutes,
  ...checkRoutes,
  ...tableRoutes,
  ...draftRoutes,
  ...savedDraftRoutes,
  ...fileDiffRoutes,
  ...approvalRoutes,
  ...instanceRoutes,
  ...calendarRoutes,
  ...operationRoutes,
  ...runGroupRoutes,
  ...signalRoutes,
  ...changeRoutes,
  ...selectionRoutes,
  ...diagnosisRoutes,
  ...forecastRoutes,
  ...trendRoutes,
  ...poolRoutes,
  ...workerTokenRoutes,
  ...dayRoutes,
  ...logRoutes,
  ...credentialRoutes,
  ...variableRoutes,
  ...backfillRoutes,
  ...workflowRoutes,
  ...alertRoutes,
};

export type Routes = typeof routes;
export type RouteKey = keyof Routes;
