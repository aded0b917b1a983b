import type { TaskDetail } from '@daywheel/core/api/tasks';
import type { UseQueryResult } from '@tanstack/react-query';
import { useParams } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { useProject } from '../../session';

export function useTaskInAddress(): UseQueryResult<TaskDetail> {
  const params = { project: useProject().name, task: useParams().task ?? '' };
  return useApiQuery('GET /projects/:project/tasks/:task', { params });
}
