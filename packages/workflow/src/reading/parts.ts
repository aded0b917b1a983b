import type { WorkflowReading } from './read-workflow';

/** Files that are only parts of workflows, and so define no task. */
export interface Parts {
  /** Included or called by name. They were checked where they are used. */
  named: Set<string>;
  /** They fit a `call>` whose file an expression chooses. */
  matched: Set<string>;
}

/**
 * As in Digdag, a file with steps at the top of the project is a workflow even if others use it, and one in a
 * folder is not. Unlike in Digdag, a file in a folder that nothing uses is a workflow too.
 */
export function findParts(workflows: Map<string, WorkflowReading>): Parts {
  const canBePart = (path: string): boolean => path.includes('/') || !workflows.get(path)?.hasSteps;
  const usedByAny = new Set([...workflows.values()].flatMap(({ used }) => used));
  // Files that only call each other are treated as workflows, so that their loop is reported.
  const wholes = [...workflows].filter(([path]) => !usedByAny.has(path) || !canBePart(path));
  const named = new Set(wholes.flatMap(([, { used }]) => used).filter(canBePart));
  const matched = wholes.flatMap(([user, { used }]) =>
    used
      .filter((pattern) => pattern.includes('*'))
      .flatMap((pattern) =>
        [...workflows.keys()].filter((path) => path !== user && canBePart(path) && fits(path, pattern)),
      ),
  );
  return { named, matched: new Set(matched) };
}

function fits(path: string, pattern: string): boolean {
  const pieces = pattern.split('*');
  return path.startsWith(pieces[0] ?? '') && path.endsWith(pieces.at(-1) ?? '');
}
