import { Skeleton } from 'antd';
import { lazy, type ReactElement, type ReactNode, Suspense } from 'react';

export interface GraphNode {
  id: string;
  title: string;
  /** The second line: its state, in an icon and a word. */
  detail: ReactNode;
  /** Of the stripe on its edge, and of its mark in the overview. */
  color: string;
  /** It has neighbours that are not shown. */
  expandable?: boolean;
}

export interface GraphEdge {
  from: string;
  to: string;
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

const Canvas = lazy(() => import('./canvas'));

/** Upstreams on the left. The layout is redone only when the ids or the edges change. */
export function Graph({ height = 480, ...graph }: GraphProps): ReactElement {
  return (
    <div style={{ height }}>
      <Suspense fallback={<Skeleton active />}>
        <Canvas {...graph} />
      </Suspense>
    </div>
  );
}
