import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../paths';
import { useProject } from '../session';
import { Time } from './time';

interface Named {
  project: string;
  task: string;
}

export interface LinkedInstance extends Named {
  id?: number | null;
  planTime?: string | null;
}

/** A task's name, with its project if that is another one. */
export function useQualifiedName(): (named: Named) => string {
  const here = useProject().name;
  return ({ project, task }) => (project === here ? task : `${project}/${task}`);
}

/** A task and a plan time. There is no link where the instance does not exist, or may not be seen. */
export function InstanceLink({ instance }: { instance: LinkedInstance }): ReactNode {
  const name = useQualifiedName()(instance);
  return (
    <>
      {instance.id ? (
        <Link to={paths.instance(instance.project, instance.id)}>{name}</Link>
      ) : (
        <strong>{name}</strong>
      )}
      {instance.planTime && (
        <span className="muted">
          {' '}
          <Time value={instance.planTime} short />
        </span>
      )}
    </>
  );
}
