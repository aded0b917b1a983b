import { PROD } from '@daywheel/core/environment';
import { Flex, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { apiIn } from '../../api/client';
import { addressIn, environment } from '../../environment';
import { paths } from '../../paths';
import { useMe, useProject } from '../../session';
import { DialogButton } from '../../ui/dialog-button';
import { FormDialog, REQUIRED } from '../../ui/form-dialog';
import { Panel } from '../../ui/panel';
import { ToneTag } from '../../ui/state-tag';
import styles from './environments.module.css';
import { useMessages } from './messages';
import { SchedulesButton } from './schedules';

function AddButton(): ReactNode {
  const t = useMessages();
  const { name } = useProject();
  const { siteAdmin } = useMe();
  const submit = async (values: { environment: string }): Promise<void> => {
    const created = await apiIn(values.environment.trim()).call('POST /projects', { body: { name } });
    location.assign(addressIn(created.environment, paths.today(name)));
  };
  const dialog = (close: () => void): ReactNode => (
    <FormDialog title={t.addTitle(name)} okText={t.addOk} submit={submit} onClose={close}>
      <Form.Item name="environment" label={t.environment} extra={t.addHint} rules={REQUIRED}>
        <Input autoCapitalize="none" />
      </Form.Item>
    </FormDialog>
  );
  return (
    <DialogButton
      type="primary"
      needs="admin"
      refusal={siteAdmin || environment === PROD ? null : t.addNeedsProd}
      dialog={dialog}
    >
      {t.add}
    </DialogButton>
  );
}

export function EnvironmentSettings(): ReactNode {
  const t = useMessages();
  const { name: project, environments, schedulesOn } = useProject();
  return (
    <Flex vertical gap={16}>
      <Panel title={t.environments} extra={<AddButton />}>
        <p className="muted">{t.intro}</p>
        <ul className={styles.list}>
          {environments.map((name) => (
            <li key={name}>
              {name === environment ? (
                <>
                  <strong>{name}</strong> <span className="muted">({t.here})</span>
                </>
              ) : (
                <a href={addressIn(name, paths.settings(project, 'environments'))}>{name}</a>
              )}
            </li>
          ))}
        </ul>
      </Panel>
      <Panel title={t.schedules(environment)} extra={environment !== PROD && <SchedulesButton />}>
        <Flex align="center" gap={8}>
          <ToneTag tone={schedulesOn ? 'succeeded' : 'paused'}>{schedulesOn ? t.on : t.off}</ToneTag>
          <span className="muted">{environment === PROD ? t.alwaysOn : !schedulesOn && t.offHint}</span>
        </Flex>
      </Panel>
    </Flex>
  );
}
