import { PlusOutlined } from '@ant-design/icons';
import type { Role } from '@daywheel/core/actor';
import { Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { useTerms } from '../../i18n/terms';
import { DialogButton } from '../../ui/dialog-button';
import { REQUIRED } from '../../ui/form-dialog';
import { Panel } from '../../ui/panel';
import { Time } from '../../ui/time';
import { useMessages } from './messages';
import styles from './settings.module.css';

interface ListPanelProps {
  title: string;
  intro: string;
  add: { label: string; needs?: Role; dialog: (close: () => void) => ReactNode };
  children: ReactNode;
}

/** A list of things that one can add to. */
export function ListPanel({ title, intro, add: { label, ...add }, children }: ListPanelProps): ReactNode {
  const button = (
    <DialogButton {...add} type="primary" size="small" icon={<PlusOutlined aria-hidden />}>
      {label}
    </DialogButton>
  );
  return (
    <Panel flush title={title} extra={button}>
      <p className={styles.intro}>{intro}</p>
      {children}
    </Panel>
  );
}

export function Updated({ updatedAt, updatedBy }: { updatedAt: string; updatedBy: string }): ReactNode {
  return (
    <>
      <Time short value={updatedAt} /> <span className="muted">· {updatedBy}</span>
    </>
  );
}

interface NameFieldProps {
  fixed?: string;
  taken?: { name: string }[];
  /** Why a text cannot be such a name, if it cannot. */
  faultOf?: (name: string) => string | undefined;
}

/** Saving under a name replaces whatever has it, so a new thing may not take one that is in use. */
export function NameField({ fixed, taken = [], faultOf }: NameFieldProps): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const check = (_: unknown, typed = ''): Promise<void> => {
    const isTaken = !fixed && taken.some(({ name }) => name === typed.trim());
    const fault = isTaken ? t.nameTaken : typed && faultOf?.(typed.trim());
    return fault ? Promise.reject(new Error(fault)) : Promise.resolve();
  };
  return (
    <Form.Item
      name="name"
      label={terms.field.name}
      initialValue={fixed}
      rules={[...REQUIRED, { validator: check }]}
    >
      <Input disabled={fixed !== undefined} />
    </Form.Item>
  );
}
