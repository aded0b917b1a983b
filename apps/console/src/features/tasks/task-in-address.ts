import type { TaskDetail } from '@daywheel/core/api/tasks';
import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import { useLocation, useNavigate, useParams } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { useProject } from '../../session';

/** An address with the task's old name gives way to the one with its new name. */
export function useTaskInAddress(): UseQueryResult<TaskDetail> {
  const params = { project: useProject().name, task: useParams().task ?? '' };
  const query = useApiQuery('GET /projects/:project/tasks/:task', { params });
  const navigate = useNavigate();
  const { search } = useLocation();
  // What is cached may be from before the name passed to another task, or back to this one.
  const name = query.isFetchedAfterMount && !query.isFetching ? query.data?.name : undefined;
  const isOld = name !== undefined && name !== params.task;
  useEffect(() => {
    if (isOld) void navigate(`../${encodeURIComponent(name)}${search}`, { replace: true, relative: 'path' });
  }, [isOld, name, search, navigate]);
  return query;
}
