import type {
  ConnectionInput,
  ConnectionSettings,
  ConnectionType,
  ConnectionView,
} from '@daywheel/core/api/credentials';
import {
  DATABASE_TYPES,
  type DatabaseKind,
  DATABASES,
  type DatabaseType,
} from '@daywheel/core/sql/databases';
import { Checkbox, Form, Input, InputNumber, Select } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../api/client';

import { useProject } from '../../session';
import { FormDialog, REQUIRED } from '../../ui/form-dialog';
import { optionsOf } from '../../ui/options';
import { NameField } from './list-panel';
import { useMessages } from './messages';
import { FormTest } from './test-button';

export const CONNECTION_TYPES: Record<ConnectionType, string> = {
  ...(Object.fromEntries(DATABASE_TYPES.map((type) => [type, DATABASES[type].label])) as Record<
    DatabaseType,
    string
  >),
  treasure_data: 'Treasure Data',
  smtp: 'SMTP',
};

type Answers = ConnectionSettings & { name: string; password?: string; cleared?: boolean };

/** An empty field is a setting that is left out. */
function inputOf({ name: _name, password, cleared, ...settings }: Answers): ConnectionInput {
  const filled = Object.entries(settings).filter(([, value]) => value || value === 0);
  return {
    settings: Object.fromEntries(filled) as ConnectionSettings,
    password: cleared ? '' : password || undefined,
  };
}

interface ConnectionDialogProps {
  stored?: ConnectionView;
  taken?: ConnectionView[];
  onClose: () => void;
}

export function ConnectionDialog({ stored, taken, onClose }: ConnectionDialogProps): ReactNode {
  const t = useMessages();
  const project = useProject().name;
  const [form] = Form.useForm<Answers>();
  const initialValues = stored?.settings ?? { type: 'postgres' as const };
  const type = Form.useWatch('type', form) ?? initialValues.type;
  const cleared = Form.useWatch('cleared', form);
  const database: DatabaseKind | undefined =
    type === 'treasure_data' || type === 'smtp' ? undefined : DATABASES[type];
  const tls: unknown = Form.useWatch('tls', form) ?? database?.tlsModes[0];
  const isToken = Form.useWatch('auth', form) === 'token';
  return (
    <FormDialog<Answers>
      title={stored?.name ?? t.addConnection}
      {...{ form, initialValues, onClose }}
      submit={(answers) =>
        api.call('PUT /projects/:project/connections/:connection', {
          params: { project, connection: answers.name },
          body: inputOf(answers),
        })
      }
    >
      <div className="field-pair">
        <NameField fixed={stored?.name} taken={taken} />
        <Form.Item name="type" label={t.type}>
          <Select
            options={optionsOf(CONNECTION_TYPES)}
            onChange={() => form.setFieldValue('tls', undefined)}
          />
        </Form.Item>
        {type === 'treasure_data' ? <TreasureDataFields /> : <ServerFields database={database} />}
        <Form.Item
          name="password"
          label={type === 'treasure_data' ? t.apiKey : isToken ? t.token : t.password}
        >
          <Input.Password
            autoComplete="new-password"
            disabled={cleared}
            placeholder={stored?.hasPassword && !cleared ? t.unchanged : undefined}
          />
        </Form.Item>
      </div>
      {stored?.hasPassword && (
        <Form.Item name="cleared" valuePropName="checked">
          <Checkbox>{type === 'treasure_data' ? t.clearApiKey : t.clearPassword}</Checkbox>
        </Form.Item>
      )}
      {tls === 'verify' && (
        <Form.Item name="ca" label={t.ca}>
          <Input.TextArea rows={2} />
        </Form.Item>
      )}
      <FormTest<Answers>
        label={t.testConnection}
        test={(answers) =>
          api.call('POST /projects/:project/connections/:connection/test', {
            params: { project, connection: answers.name },
            body: { unsaved: inputOf(answers) },
          })
        }
      />
    </FormDialog>
  );
}

function TreasureDataFields(): ReactNode {
  const t = useMessages();
  return (
    <>
      <Form.Item name="endpoint" label={t.address}>
        <Input placeholder="https://api.treasuredata.com" />
      </Form.Item>
      <Form.Item name="database" label={t.database}>
        <Input />
      </Form.Item>
    </>
  );
}

/** Without a `database` it is a mail server. */
function ServerFields({ database }: { database?: DatabaseKind }): ReactNode {
  const t = useMessages();
  const modes =
    database?.tlsModes.map((value) => ({ value, label: t.databaseTls[value] })) ?? optionsOf(t.mailTls);
  return (
    <>
      <Form.Item name="host" label={t.host} rules={REQUIRED}>
        <Input />
      </Form.Item>
      <Form.Item name="port" label={t.port}>
        <InputNumber controls={false} placeholder={t.usualPort} style={{ width: '100%' }} />
      </Form.Item>
      {database?.places.map((place) => (
        <Form.Item key={place} name={place} label={t[place]}>
          <Input />
        </Form.Item>
      )) ?? (
        <Form.Item name="from" label={t.sender} rules={REQUIRED}>
          <Input />
        </Form.Item>
      )}
      <Form.Item name="tls" label="TLS">
        <Select<string> options={modes} placeholder={modes[0]?.label} />
      </Form.Item>
      <Form.Item name="user" label={t.user} rules={database ? REQUIRED : []}>
        <Input />
      </Form.Item>
      {database?.takesTokens && (
        <Form.Item name="auth" label={t.signInWith}>
          <Select options={optionsOf({ password: t.password, token: t.token })} placeholder={t.password} />
        </Form.Item>
      )}
    </>
  );
}
