import type { User } from '@daywheel/core/api/accounts';
import { Alert, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../../api/client';
import { ConfirmButton, DialogButton } from '../../../ui/dialog-button';
import { FormDialog, REQUIRED } from '../../../ui/form-dialog';
import { usePeopleMessages } from './messages';

/** Links a user to the identity provider, or unlinks one who is. */
export function LinkButton({ user: { name, identity } }: { user: User }): ReactNode {
  const people = usePeopleMessages();
  const params = { user: name };
  if (identity) {
    return (
      <ConfirmButton
        question={people.unlinkQuestion(name)}
        consequence={people.unlinkEffect}
        act={() => api.call('DELETE /users/:user/identity', { params })}
      >
        {people.unlink}
      </ConfirmButton>
    );
  }
  const dialog = (onClose: () => void): ReactNode => (
    <FormDialog<{ subject: string }>
      title={people.linkUser(name)}
      okText={people.link}
      submit={(body) => api.call('PUT /users/:user/identity', { params, body })}
      onClose={onClose}
    >
      <Form.Item name="subject" label={people.subject} extra={people.subjectHint} rules={REQUIRED}>
        <Input />
      </Form.Item>
      <Alert type="warning" showIcon title={people.linkEffect} style={{ marginBottom: 12 }} />
    </FormDialog>
  );
  return (
    <DialogButton size="small" type="link" dialog={dialog}>
      {people.link}
    </DialogButton>
  );
}
