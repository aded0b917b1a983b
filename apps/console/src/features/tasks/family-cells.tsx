import type { Fold, TaskView, Trait } from '@daywheel/core/api/tasks';
import { familyParts } from '@daywheel/core/definition/family';
import { TASK_STATES } from '@daywheel/core/lifecycle/states';
import { Flex } from 'antd';
import type { ReactNode } from 'react';
import { formatCount } from '../../i18n/messages';
import { FamilyName } from '../../ui/family-name';
import { mostPressing, StateBar } from '../../ui/state-bar';
import { StateIcon, TaskStateTag } from '../../ui/state-tag';
import { Nothing } from '../../ui/time';
import { useMessages } from './messages';

// The cells of a row that stands for all the tasks of one `for_each`.

export function FamilyAndFile({ family, fold }: { family: string; fold: Fold }): ReactNode {
  return (
    <>
      <FamilyName family={family} count={fold.count} />
      <span className="muted"> · {familyParts(family).file}</span>
    </>
  );
}

export function TaskStates({ task: { state, fold } }: { task: TaskView }): ReactNode {
  const present = TASK_STATES.filter((each) => fold?.states[each]);
  if (present.length < 2) return <TaskStateTag state={state} />;
  return (
    <Flex vertical gap={4} align="start">
      {present.map((each) => (
        <Flex key={each} wrap align="center" gap={4}>
          <TaskStateTag state={each} />
          {formatCount(fold!.states[each]!)}
        </Flex>
      ))}
    </Flex>
  );
}

/** Shows what the tasks of a row have in common, if they do. */
export function IfAlike(props: { task: TaskView; in: Trait; children: ReactNode }): ReactNode {
  const t = useMessages();
  return (props.task.fold?.alikeIn.includes(props.in) ?? true) ? (
    props.children
  ) : (
    <span className="muted">{t.varies}</span>
  );
}

export function LatestResults({ fold: { latest } }: { fold: NonNullable<TaskView['fold']> }): ReactNode {
  const state = latest && mostPressing(latest);
  if (!state) return <Nothing />;
  return (
    <Flex align="center" gap={8}>
      <div style={{ width: 98 }}>
        <StateBar counts={latest} height={18} />
      </div>
      <StateIcon state={state} />
    </Flex>
  );
}
