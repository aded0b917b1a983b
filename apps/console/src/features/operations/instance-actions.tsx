import {
  CheckOutlined,
  CloseOutlined,
  DeleteOutlined,
  DisconnectOutlined,
  MoreOutlined,
  PauseOutlined,
  CaretRightOutlined,
  ReloadOutlined,
  SearchOutlined,
  StopOutlined,
} from '@ant-design/icons';
import type { InstanceDetail, InstanceView } from '@daywheel/core/api/instances';
import { instanceRefusal, type InstanceOperation, isHeld } from '@daywheel/core/lifecycle/operations';
import { Button, Dropdown } from 'antd';
import type { ReactNode } from 'react';
import { useRoleRefusal } from '../../session';
import { ActionButton } from '../../ui/action-button';
import { useMessages } from './messages';
import { useOpenOperation } from './operation-host';
import styles from './operations.module.css';

/** For one instance, waiving is offered beside the dependency that it is about. */
export const ACTIONS = ['rerun', 'pause', 'resume', 'kill', 'mark-success', 'mark-failed'] as const;

export const OPERATION_ICONS: Record<InstanceOperation, ReactNode> = {
  rerun: <ReloadOutlined aria-hidden />,
  pause: <PauseOutlined aria-hidden />,
  resume: <CaretRightOutlined aria-hidden />,
  kill: <StopOutlined aria-hidden />,
  'mark-success': <CheckOutlined aria-hidden />,
  'mark-failed': <CloseOutlined aria-hidden />,
  waive: <DisconnectOutlined aria-hidden />,
  probe: <SearchOutlined aria-hidden />,
  'waive-wait': <DisconnectOutlined aria-hidden />,
  drop: <DeleteOutlined aria-hidden />,
};

interface Action {
  key: string;
  name: string;
  icon: ReactNode;
  refusal: string | null;
  onClick: () => void;
}

function useActions(instance: InstanceView & Partial<Pick<InstanceDetail, 'wait'>>): Action[] {
  const t = useMessages();
  const open = useOpenOperation();
  const roleRefusal = useRoleRefusal('operator');

  function action(operation: InstanceOperation, scope?: 'downstream'): Action {
    const refusal = instanceRefusal(operation, { ...instance, waitState: instance.wait?.state }, scope);
    return {
      key: scope ?? operation,
      name: scope ? t.rerunDownstream : t.instanceOperations[operation],
      icon: OPERATION_ICONS[operation],
      refusal: roleRefusal ?? (refusal && t.refusals[refusal]),
      onClick: () =>
        open({
          on: 'instances',
          operation,
          scope,
          project: instance.project,
          target: { ids: [instance.id] },
        }),
    };
  }

  // Its downstream can be rerun even where its own rerun mode forbids it.
  const onlyDownstream =
    instanceRefusal('rerun', instance) && !instanceRefusal('rerun', instance, 'downstream');
  const actions = [
    ...ACTIONS.map((operation) => action(operation)),
    ...(isHeld(instance) ? [action('drop')] : []),
  ];
  return onlyDownstream ? actions.toSpliced(1, 0, action('rerun', 'downstream')) : actions;
}

export function InstanceButtons({ instance }: { instance: InstanceView }): ReactNode {
  return useActions(instance).map(({ key, name, ...button }) => (
    <ActionButton
      key={key}
      type={key === 'rerun' && instance.state === 'failed' ? 'primary' : 'default'}
      {...button}
    >
      {name}
    </ActionButton>
  ));
}

/** The same actions, for a row of a list. */
export function InstanceMenu({ instance }: { instance: InstanceView }): ReactNode {
  const t = useMessages();
  const items = useActions(instance).map(({ name, refusal, ...item }) => ({
    ...item,
    disabled: refusal !== null,
    label: (
      <>
        {name}
        {refusal && <small className={styles.why}>{refusal}</small>}
      </>
    ),
  }));
  return (
    <Dropdown menu={{ items }} trigger={['click']} placement="bottomRight" autoFocus destroyOnHidden>
      <Button type="text" size="small" aria-label={t.actionsFor(instance.task)} icon={<MoreOutlined />} />
    </Dropdown>
  );
}
