import type { On } from '@daywheel/core/definition/task';
import { Skeleton } from 'antd';
import type { ComponentType, ReactElement, ReactNode } from 'react';
import { useLazyModule } from '../ui/lazy-module';

export interface GraphNode {
  id: string;
  title: string;
  /** The second line: its state, in an icon and a word. */
  detail: ReactNode;
  /** The colour of the node's stripe, and of its mark in the overview. */
  color: string;
  /** It has neighbours that are not shown. */
  expandable?: boolean;
  /** It stands for several tasks, which expanding it shows. */
  isFolded?: boolean;
}

interface GraphEdge {
  from: string;
  to: string;
  on?: On;
}

export interface GraphProps {
  nodes: GraphNode[];
  edges: GraphEdge[];
  /** The node that is outlined, and that a large graph opens on. */
  focus?: string;
  height?: number | string;
  onOpen?: (id: string) => void;
  onExpand?: (id: string) => void;
}

/** Call it while a graph's data loads, to load the drawing code alongside. */
export function useCanvas(): ComponentType<GraphProps> | undefined {
  return useLazyModule('canvas', () => import('./canvas'))?.default;
}

/** Upstreams on the left. The layout is redone only when the ids or the edges change. */
export function Graph({ height = 480, ...graph }: GraphProps): ReactElement {
  const Canvas = useCanvas();
  return (
    <div style={{ height }}>
      {Canvas ? <Canvas {...graph} /> : <Skeleton active style={{ padding: 16 }} />}
    </div>
  );
}
