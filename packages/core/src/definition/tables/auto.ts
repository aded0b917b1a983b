import type { TaskDefinition } from '../task';

export const hasAuto = ({ depends_on }: TaskDefinition): boolean =>
  depends_on?.some(({ auto }) => auto) ?? false;
