import type { TaskDefinition } from '@daywheel/core/definition/task';
import { api } from '../../api/client';
import { paths } from '../../paths';
import { useProject } from '../../session';

/** Creates a draft, and gives the address of its editor. */
export function useCreateTask(): (name: string, definition: TaskDefinition) => Promise<string> {
  const project = useProject().name;
  return async (typed, definition) => {
    const name = typed.normalize('NFC').trim();
    await api.call('POST /projects/:project/tasks', { params: { project }, body: { name, definition } });
    return paths.editTask(project, name);
  };
}
