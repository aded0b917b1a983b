import type { BackfillDownstream } from '@daywheel/core/api/backfills';
import { Tree, type TreeDataNode } from 'antd';
import type { ReactNode } from 'react';
import { useApiQuery } from '../../api/hooks';
import { useProject } from '../../session';
import { Loaded } from '../../ui/loaded';
import { useMessages } from './messages';

function treeOf(tasks: BackfillDownstream[]): TreeDataNode[] {
  const roots: TreeDataNode[] = [];
  const childrenOf = new Map<string, TreeDataNode[]>();
  for (const { path, parent } of tasks) {
    const children: TreeDataNode[] = [];
    childrenOf.set(path, children);
    (childrenOf.get(parent) ?? roots).push({ key: path, title: path, children });
  }
  return roots;
}

/** A task is reached through its parents, so ticking it ticks them, and unticking it unticks its children. */
function toggled(tasks: BackfillDownstream[], chosen: string[], path: string, checked: boolean): string[] {
  const next = new Set(chosen);
  if (checked) {
    next.add(path);
    for (const task of tasks.toReversed()) if (next.has(task.path)) next.add(task.parent);
    return tasks.map((task) => task.path).filter((each) => next.has(each));
  }
  const dropped = new Set([path]);
  for (const task of tasks) if (dropped.has(task.parent)) dropped.add(task.path);
  return chosen.filter((each) => !dropped.has(each));
}

interface DownstreamTreeProps {
  task: string;
  value: string[];
  onChange: (paths: string[]) => void;
}

export function DownstreamTree({ task, value, onChange }: DownstreamTreeProps): ReactNode {
  const t = useMessages();
  const downstream = useApiQuery(
    'GET /projects/:project/tasks/:task/backfill-downstream',
    { params: { project: useProject().name, task } },
    { live: false },
  );
  return (
    <Loaded query={downstream}>
      {(tasks) =>
        tasks.length === 0 ? (
          <span className="muted">{t.noDownstream}</span>
        ) : (
          <Tree
            aria-label={t.downstream}
            checkable
            checkStrictly
            selectable={false}
            defaultExpandAll={tasks.length < 200}
            height={260}
            treeData={treeOf(tasks)}
            checkedKeys={value}
            onCheck={(_, { node, checked }) => onChange(toggled(tasks, value, String(node.key), checked))}
          />
        )
      }
    </Loaded>
  );
}
