import type { ApprovalRule } from '@daywheel/core/api/approvals';
import { PROD } from '@daywheel/core/environment';
import { useApiQuery } from '../../api/hooks';
import { useProject } from '../../session';

/** Undefined while it loads, and outside prod. */
export function useApprovalRule(): ApprovalRule | undefined {
  const { name, environment } = useProject();
  return useApiQuery(
    'GET /projects/:project/approval',
    { params: { project: name } },
    { enabled: environment === PROD },
  ).data;
}
