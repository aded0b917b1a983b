import type { InstanceDetail, UpstreamView } from '@daywheel/core/api/instances';
import { groupBy } from '@daywheel/core/group-by';
import { instanceRefusal } from '@daywheel/core/lifecycle/operations';
import { Button } from 'antd';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { paths } from '../../paths';
import { useConditionTerms } from '../../i18n/conditions';
import { useTerms } from '../../i18n/terms';
import { ActionButton } from '../../ui/action-button';
import { EmptyState } from '../../ui/empty-state';
import { FamilyLabel } from '../../ui/family-name';
import { StateIcon, ToneTag } from '../../ui/state-tag';
import { Time } from '../../ui/time';
import { OPERATION_ICONS } from '../operations/instance-actions';
import { useMessages as useOperationMessages } from '../operations/messages';
import { useOpenOperation } from '../operations/operation-host';
import { useQualifiedName } from '../../ui/instance-link';
import styles from './instance.module.css';
import { useMessages } from './messages';

export function Upstreams({ instance }: { instance: InstanceDetail }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const [unfolded, setUnfolded] = useState<string[]>([]);
  // An unmet one keeps its own row, with the button that waives it.
  const groups = groupBy(instance.upstreams, ({ taskId, family, unmet, onPrevious }) =>
    family === null || unmet > 0 || onPrevious || unfolded.includes(family) ? taskId : family,
  );
  const unlisted = instance.upstreamCount - instance.upstreams.length;
  if (instance.upstreams.length === 0) return <EmptyState title={t.noUpstreams} />;
  return (
    <ul className={styles.upstreams}>
      {groups.map(([first, ...others]) =>
        others.length === 0 ? (
          <Upstream key={first.taskId} instance={instance} upstream={first} />
        ) : (
          <li key={first.family}>
            <div>
              <span>
                <FamilyLabel family={first.family!} />
              </span>
              <span className="muted">{t.allMet(others.length + 1)}</span>
              <Button size="small" onClick={() => setUnfolded([...unfolded, first.family!])}>
                {t.listThem}
              </Button>
            </div>
          </li>
        ),
      )}
      {unlisted > 0 && <li className="muted">{terms.andMore(unlisted)}</li>}
    </ul>
  );
}

function Upstream({ instance, upstream }: { instance: InstanceDetail; upstream: UpstreamView }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const operations = useOperationMessages();
  const open = useOpenOperation();
  const conditions = useConditionTerms();
  const name = useQualifiedName()(upstream);
  const { total, unmet, missing, slots } = upstream;
  const refusal = instanceRefusal('waive', { ...instance, unmet });
  const { project, id } = instance;
  return (
    <li>
      <div>
        <Link to={paths.task(upstream.project, upstream.task)}>{name}</Link>
        <span className="muted">
          {upstream.onPrevious && `${t.ownPrevious} · `}
          {upstream.on && `${conditions.on} ${conditions.ons[upstream.on].toLowerCase()} · `}
          {total === 0 ? t.nothingToWaitFor : t.met(total - unmet, total, missing)}
        </span>
        {unmet > 0 && (
          <ActionButton
            size="small"
            needs="operator"
            icon={OPERATION_ICONS.waive}
            refusal={refusal && operations.refusals[refusal]}
            onClick={() =>
              open({ on: 'instances', operation: 'waive', project, target: { ids: [id] }, upstream: name })
            }
          >
            {operations.instanceOperations.waive}
          </ActionButton>
        )}
      </div>
      <div>
        {slots
          .toSorted((a, b) => Date.parse(a.planTime) - Date.parse(b.planTime))
          .map((slot) => (
            <Slot key={slot.planTime} project={upstream.project} {...slot} />
          ))}
        {total > slots.length && <span className="muted">{terms.andMore(total - slots.length)}</span>}
      </div>
    </li>
  );
}

function Slot({
  project,
  planTime,
  instanceId,
  state,
  missing,
  waived,
}: UpstreamView['slots'][number] & { project: string }): ReactNode {
  const t = useMessages();
  const absence = missing ? t.missing : t.notGenerated;
  const note = waived ? t.waived : !state && absence;
  const tag = (
    <ToneTag tone={state ?? 'skipped'} icon={state && <StateIcon state={state} />}>
      <Time value={planTime} short />
      {note && ` · ${note}`}
    </ToneTag>
  );
  return instanceId ? <Link to={paths.instance(project, instanceId)}>{tag}</Link> : tag;
}
