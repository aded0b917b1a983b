import type { InstanceDetail, InstanceGraphNode } from '@daywheel/core/api/instances';
import { familyParts } from '@daywheel/core/definition/family';
import { Segmented } from 'antd';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { Graph } from '../../graph/graph';
import { useTerms } from '../../i18n/terms';
import { Loaded } from '../../ui/loaded';
import { mostPressing, presentStates } from '../../ui/state-bar';
import { StateIcon } from '../../ui/state-tag';
import { Time } from '../../ui/time';
import { useQualifiedName } from '../../ui/instance-link';
import { foldFamilies, type ShownNode } from './fold-families';
import styles from './instance.module.css';
import { useMessages } from './messages';

const ALL_LEVELS = 1000;

export function InstanceGraph({ instance }: { instance: InstanceDetail }): ReactNode {
  const t = useMessages();
  const navigate = useNavigate();
  const qualified = useQualifiedName();
  const [depth, setDepth] = useState(2);
  const [expand, setExpand] = useState<string[]>([]);
  const [unfolded, setUnfolded] = useState<string[]>([]);
  const graph = useApiQuery(
    'GET /instances/:instanceId/graph',
    { params: { instanceId: instance.id }, query: { depth, expand } },
    { keepPrevious: true },
  );

  function open({
    project,
    task,
    instances: [first, second],
    firstPlanTime,
    lastPlanTime,
  }: InstanceGraphNode): void {
    const dates = { from: firstPlanTime.slice(0, 10), to: lastPlanTime.slice(0, 10) };
    if (!first) void navigate(paths.task(project, task));
    else
      void navigate(
        second ? paths.instances(project, { task, ...dates }) : paths.instance(project, first.id),
      );
  }

  return (
    <div className={styles.graph}>
      <div className={styles.levels}>
        <span className="muted">{t.levels}</span>
        <Segmented
          size="small"
          aria-label={t.levels}
          value={depth}
          options={[1, 2, 5, { value: ALL_LEVELS, label: t.allLevels }]}
          onChange={(levels) => {
            setDepth(levels);
            setExpand([]);
          }}
        />
        {graph.data?.truncated && <span className="muted">{t.graphCut}</span>}
      </div>
      <Loaded query={graph}>
        {(whole) => {
          const { nodes, edges } = foldFamilies(whole, unfolded);
          const nodeOf = (id: string): ShownNode => nodes.find(({ key }) => key === id)!;
          const unfold = (id: string): void => setUnfolded([...unfolded, id]);
          return (
            <Graph
              height="auto"
              focus="centre"
              edges={edges}
              nodes={nodes.map((node) => ({
                id: node.key,
                title: qualified(node.isFolded ? { ...node, task: familyParts(node.family!).name } : node),
                detail: <NodeDetail node={node} />,
                color: `var(--${mostPressing(node.states) ?? 'skipped'}-fill)`,
                isFolded: node.isFolded,
                expandable: node.isFolded ?? node.more,
              }))}
              onOpen={(id) => (nodeOf(id).isFolded ? unfold(id) : open(nodeOf(id)))}
              onExpand={(id) => (nodeOf(id).isFolded ? unfold(id) : setExpand([...expand, id]))}
            />
          );
        }}
      </Loaded>
    </div>
  );
}

/** One instance shows its state and plan time. Several show a count for each state. */
function NodeDetail({
  node: { states, missing, notGenerated, firstPlanTime },
}: {
  node: InstanceGraphNode;
}): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const present = presentStates(states);
  const absent = [
    missing > 0 && `${t.missing} ${missing}`,
    notGenerated > 0 && `${t.notGenerated} ${notGenerated}`,
  ].filter(Boolean);
  const only = present.length === 1 && absent.length === 0 ? present[0] : undefined;
  if (only) {
    return (
      <span>
        <StateIcon state={only.state} decorative /> {terms.state[only.state]}{' '}
        {only.count > 1 ? `× ${only.count}` : <Time value={firstPlanTime} short />}
      </span>
    );
  }
  return (
    <span className={styles.tags}>
      {present.map(({ state, count }) => (
        <span key={state}>
          <StateIcon state={state} /> {count}
        </span>
      ))}
      {absent.join(' · ')}
    </span>
  );
}
