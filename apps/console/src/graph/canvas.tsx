import '@xyflow/react/dist/style.css';
import './canvas.css';
import { Background, Controls, type Edge, MarkerType, MiniMap, Position, ReactFlow } from '@xyflow/react';
import { type ReactElement, useMemo, useState } from 'react';
import { useConditionTerms } from '../i18n/conditions';
import { Card, CardContext, type CardNode } from './card';
import type { GraphProps } from './graph';
import { layOut, type Link, NODE_HEIGHT, NODE_WIDTH } from './layout';
import { useMessages } from './messages';

/** A graph with more nodes gets an overview, and opens on its focus or its first corner. */
const FITS_AT_ONCE = 40;
const TOP_LEFT = { x: 56, y: 24, zoom: 0.8 };
const NODE_TYPES = { card: Card };
const ARROW = { type: MarkerType.ArrowClosed, color: 'var(--ant-color-text-quaternary)' };
const CONDITIONAL = { strokeDasharray: '5 4' };

/** With its size and handles given, a node need not be rendered to be measured. */
const CARD = {
  type: 'card' as const,
  width: NODE_WIDTH,
  height: NODE_HEIGHT,
  measured: { width: NODE_WIDTH, height: NODE_HEIGHT },
  handles: [
    { type: 'target' as const, position: Position.Left, x: 0, y: NODE_HEIGHT / 2 },
    { type: 'source' as const, position: Position.Right, x: NODE_WIDTH, y: NODE_HEIGHT / 2 },
  ],
};

function arrange(shape: string): { positions: ReturnType<typeof layOut>; arrows: Edge[] } {
  const [ids, allLinks] = JSON.parse(shape) as [string[], [...Link, label: string][]];
  const links = allLinks.filter(([from, to]) => from !== to);
  const arrows = links.map(([source, target, label], id) => ({
    id: String(id),
    source,
    target,
    markerEnd: ARROW,
    ...(label && { label, style: CONDITIONAL }),
  }));
  return {
    positions: layOut(
      ids,
      links.map(([from, to]) => [from, to]),
    ),
    arrows,
  };
}

export default function Canvas({ nodes, edges, focus, onOpen, onExpand }: GraphProps): ReactElement {
  const t = useMessages();
  const labels = useConditionTerms().edges;
  // The graph's shape is compared as text, so that a change of states alone does not lay it out again.
  const shape = JSON.stringify([
    nodes.map(({ id }) => id),
    edges.map(({ from, to, on = 'success' }) => [from, to, labels[on]]),
  ]);
  const { positions, arrows } = useMemo(() => arrange(shape), [shape]);
  const cards = useMemo(
    () =>
      nodes.map((node): CardNode => ({
        ...CARD,
        id: node.id,
        position: positions.get(node.id) ?? { x: 0, y: 0 },
        data: { node },
      })),
    [nodes, positions],
  );
  const [pointedAt, setPointedAt] = useState<string>();
  const shownArrows = useMemo(
    () =>
      arrows.map((arrow) =>
        arrow.source === pointedAt || arrow.target === pointedAt ? { ...arrow, className: 'traced' } : arrow,
      ),
    [arrows, pointedAt],
  );
  const isLarge = nodes.length > FITS_AT_ONCE;
  const focused = cards.filter(({ id }) => id === focus);

  return (
    <CardContext value={{ focus, onOpen, onExpand }}>
      <ReactFlow
        // A small graph is fitted again when it grows.
        key={isLarge ? 'large' : shape}
        className="graph-canvas"
        nodes={cards}
        edges={shownArrows}
        onNodeMouseEnter={(_, { id }) => setPointedAt(id)}
        onNodeMouseLeave={() => setPointedAt(undefined)}
        nodeTypes={NODE_TYPES}
        ariaLabelConfig={t.controls}
        onlyRenderVisibleElements
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        preventScrolling={isLarge}
        minZoom={0.3}
        maxZoom={1.5}
        defaultViewport={TOP_LEFT}
        fitView={!isLarge || focused.length > 0}
        fitViewOptions={isLarge ? { nodes: focused, maxZoom: TOP_LEFT.zoom } : { maxZoom: 1 }}
      >
        <Background />
        <Controls showInteractive={false} />
        {isLarge && <MiniMap<CardNode> pannable nodeColor={({ data }) => data.node.color} />}
      </ReactFlow>
    </CardContext>
  );
}
