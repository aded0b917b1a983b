import { type Role, ROLES } from '@daywheel/core/actor';
import { Alert, Form, Radio } from 'antd';
import type { ReactNode } from 'react';
import { useTerms } from '../../../i18n/terms';
import { useMessages } from '../messages';

export function RoleField({ roles = ROLES }: { roles?: readonly Role[] }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  return (
    <>
      <Form.Item name="role" label={t.role}>
        <Radio.Group
          vertical
          options={roles.map((role) => ({
            value: role,
            label: (
              <>
                {terms.role[role]} <span className="muted">· {t.roleHints[role]}</span>
              </>
            ),
          }))}
        />
      </Form.Item>
      <Alert type="warning" showIcon title={t.developerWarning} style={{ marginBottom: 12 }} />
    </>
  );
}
