import type { Role } from '@daywheel/core/actor';
import { Button, Tooltip, type ButtonProps } from 'antd';
import type { ReactNode } from 'react';
import { useRoleRefusal } from '../session';
import styles from './action-button.module.css';

interface ActionButtonProps extends Omit<ButtonProps, 'disabled'> {
  /** The role that the action takes in this project. */
  needs?: Role;
  /** Where it acts, if that may be another project. */
  project?: string;
  /** Why it cannot be done just now. */
  refusal?: string | null;
}

/** A button that says why it is disabled. It keeps its focus, so that a keyboard or a finger can ask too. */
export function ActionButton({
  needs = 'viewer',
  project,
  refusal,
  ...button
}: ActionButtonProps): ReactNode {
  const reason = useRoleRefusal(needs, project) ?? refusal;
  // The second click of a double click is ignored, since it would hit whatever the first one opened.
  if (!reason)
    return <Button {...button} onClick={(event) => event.detail <= 1 && button.onClick?.(event)} />;
  const { size, icon, block, children } = button;
  return (
    <Tooltip title={reason} trigger={['hover', 'focus']}>
      <Button
        {...{ size, icon, block, children }}
        type={button.type === 'link' || button.type === 'text' ? 'text' : 'default'}
        className={styles.refused}
        aria-disabled
        aria-label={button['aria-label']}
        aria-description={reason}
      />
    </Tooltip>
  );
}
