import { lineCounter } from '@daywheel/core/definition/yaml-outline';
import { MAX_STEP_DEPTH } from '@daywheel/core/limits';
import {
  type AliasNode,
  CORE_SCHEMA,
  type Event,
  EVENT_ID,
  eventsToAst,
  type Node,
  parseEvents,
  YAMLException,
} from 'js-yaml';

/** A file's YAML as nodes. Tags, repeated keys and aliases are left for the reader to interpret. */
export interface YamlTree {
  root: Node | null;
  lines: Map<Node, number>;
  /** The node that each alias stands for, if its anchor exists. */
  aliased: Map<AliasNode, Node | undefined>;
}

/** YAML forbids these, but stored workflows may have them, such as a terminal's colour codes in a command. */
const CONTROL_CHARACTER = /[^\P{Cc}\t\n]|[\uFFFE\uFFFF]/gu;

/** Throws a `YAMLException` for text that is not one YAML document. */
export function parseTree(text: string): YamlTree {
  // Events hold only positions, so the values are still read from the original text.
  const events = parseEvents(text.replace(CONTROL_CHARACTER, '_'), { maxDepth: 2 * MAX_STEP_DEPTH });
  const [document, another] = eventsToAst(events, { source: text, schema: CORE_SCHEMA });
  const tree: YamlTree = { root: document?.contents ?? null, lines: new Map(), aliased: new Map() };

  // The nodes have no positions. Their events do, and come in the order in which the tree is walked.
  const starts = events.flatMap(startOf);
  const lineAt = lineCounter(text);
  const anchors = new Map<string, Node>();
  let position = 0;
  const walk = (node: Node): void => {
    position = Math.max(position, starts[tree.lines.size]!);
    tree.lines.set(node, lineAt(position));
    if (node.kind === 'alias') tree.aliased.set(node, anchors.get(node.anchor));
    else if (node.anchor) anchors.set(node.anchor, node);
    if (node.kind === 'sequence') node.items.forEach(walk);
    if (node.kind === 'mapping') for (const { key, value } of node.items) [key, value].forEach(walk);
  };
  if (tree.root) walk(tree.root);

  if (another) {
    const marker = text.slice(position).search(/^(---|\.\.\.)(?!\S)/m);
    YAMLException.throwAt(text, position + Math.max(marker, 0), 'expected a single document');
  }
  return tree;
}

/** An empty scalar has no position of its own, and gives that of its tag, or else -1. */
function startOf(event: Event): number[] {
  if (event.type === EVENT_ID.DOCUMENT || event.type === EVENT_ID.POP) return [];
  if (event.type === EVENT_ID.ALIAS) return [event.anchorStart];
  return [event.type === EVENT_ID.SCALAR ? Math.max(event.valueStart, event.tagStart) : event.start];
}
