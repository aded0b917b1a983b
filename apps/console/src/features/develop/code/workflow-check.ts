import type { WorkflowCheck } from '@daywheel/core/api/workflows';
import { useApiQuery } from '../../../api/hooks';
import { useSettled } from '../../../ui/settled';

/** The server's reading of a workflow, renewed when the typing pauses. */
export function useWorkflowCheck(text: string): WorkflowCheck | undefined {
  const body = { text: useSettled(text) };
  return useApiQuery('POST /workflows/check', { body }, { live: false, keepPrevious: true }).data;
}
