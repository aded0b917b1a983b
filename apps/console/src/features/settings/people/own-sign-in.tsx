import { Alert, Button, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { useApiMutation, useApiQuery } from '../../../api/hooks';
import { currentPage, useSignInMethods } from '../../../api/sign-in-methods';
import { FailureAlert } from '../../../ui/failure-alert';
import { REQUIRED } from '../../../ui/form-dialog';
import { Loading } from '../../../ui/loaded';
import { Panel } from '../../../ui/panel';
import { Nothing, Time } from '../../../ui/time';
import { useMessages } from '../messages';
import { Password } from '../password';
import settings from '../settings.module.css';
import { usePeopleMessages } from './messages';
import styles from './people.module.css';

/** How the user signs in: with a password, which they can change or give up, or at the identity provider. */
export function OwnSignIn(): ReactNode {
  const people = usePeopleMessages();
  const methods = useSignInMethods();
  const own = useApiQuery('GET /me/identity', {});
  if (!methods || own.isPending) return <Loading />;
  const { provider, failure } = methods;
  const identity = own.data?.identity;
  if (!provider) return <Password />;
  return (
    <>
      {failure && <Alert type="error" showIcon title={failure} />}
      <Panel title={people.signOn}>
        {identity?.confirmedAt ? (
          <dl className={styles.facts}>
            <dt>{people.signsInWith}</dt>
            <dd>{provider}</dd>
            <dt>{people.subject}</dt>
            <dd>{identity.subject}</dd>
            <dt>{people.yourGroups}</dt>
            <dd>{identity.groups.join(', ') || <Nothing />}</dd>
            <dt>{people.confirmed}</dt>
            <dd>
              <Time value={identity.confirmedAt} />
            </dd>
          </dl>
        ) : (
          <LinkForm provider={provider} />
        )}
      </Panel>
      {!identity?.confirmedAt && <Password />}
    </>
  );
}

function LinkForm({ provider }: { provider: string }): ReactNode {
  const t = useMessages();
  const people = usePeopleMessages();
  const link = useApiMutation('POST /me/identity', {
    quiet: true,
    onSuccess: ({ url }) => location.assign(url),
  });
  return (
    <Form<{ password: string }>
      name="link"
      className={settings.form}
      layout="vertical"
      requiredMark={false}
      onFinish={({ password }) => link.mutate({ body: { password, returnTo: currentPage() } })}
    >
      <p>{people.linkSelfIntro}</p>
      <Form.Item name="password" label={t.currentPassword} rules={REQUIRED}>
        <Input.Password autoComplete="current-password" />
      </Form.Item>
      {link.error && (
        <Form.Item>
          <FailureAlert error={link.error} />
        </Form.Item>
      )}
      <Button type="primary" htmlType="submit" loading={link.isPending}>
        {people.linkSelf(provider)}
      </Button>
    </Form>
  );
}
