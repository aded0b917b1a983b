import { PlusOutlined } from '@ant-design/icons';
import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import { createContext, type ReactElement, use } from 'react';
import type { GraphNode, GraphProps } from './graph';
import { useMessages } from './messages';

export type CardNode = Node<{ node: GraphNode }, 'card'>;

export const CardContext = createContext<Pick<GraphProps, 'focus' | 'onOpen' | 'onExpand'>>({});

export function Card({ data: { node } }: NodeProps<CardNode>): ReactElement {
  const t = useMessages();
  const { focus, onOpen, onExpand } = use(CardContext);
  return (
    <div className="graph-card" aria-current={node.id === focus} data-folded={node.isFolded}>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <button
        type="button"
        className="graph-card-body"
        style={{ borderLeftColor: node.color }}
        title={node.title}
        onClick={() => onOpen?.(node.id)}
      >
        <strong>{node.title}</strong>
        <span>{node.detail}</span>
      </button>
      {node.expandable && onExpand && (
        <button
          type="button"
          className="graph-card-expand"
          aria-label={(node.isFolded ? t.unfold : t.expand)(node.title)}
          onClick={() => onExpand(node.id)}
        >
          <PlusOutlined aria-hidden />
        </button>
      )}
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </div>
  );
}
