import { Alert, Button, Input } from 'antd';
import { useState, type ReactNode } from 'react';
import { hasStatus, queryClient } from '../api/client';
import { useDescribeError } from '../api/errors';
import { useApiMutation } from '../api/hooks';
import { AppearanceSwitches } from './appearance-switches';
import { useMessages } from './messages';
import styles from './sign-in.module.css';

export default function SignIn(): ReactNode {
  const t = useMessages();
  const describe = useDescribeError();
  const [name, setName] = useState('');
  const [password, setPassword] = useState('');
  const signIn = useApiMutation('POST /session', {
    quiet: true,
    onSuccess(user) {
      // What is cached may have been read by someone else.
      queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'GET /session' });
      queryClient.setQueriesData({ queryKey: ['GET /session'] }, { user });
    },
  });

  return (
    <main className={styles.page}>
      <title>{`${t.signIn} · Daywheel`}</title>
      <div className={styles.switches}>
        <AppearanceSwitches />
      </div>
      <form
        className={styles.form}
        onSubmit={(event) => {
          event.preventDefault();
          signIn.mutate({ body: { name, password } });
        }}
      >
        <h1>
          <img src="/logo.svg" alt="" width={32} height={32} />
          Daywheel
        </h1>
        <label>
          {t.userName}
          <Input
            size="large"
            required
            autoFocus
            autoComplete="username"
            autoCapitalize="none"
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </label>
        <label>
          {t.password}
          <Input
            size="large"
            required
            type="password"
            autoComplete="current-password"
            value={password}
            onChange={(event) => setPassword(event.target.value)}
          />
        </label>
        {signIn.error && (
          <Alert
            type="error"
            showIcon
            title={hasStatus(signIn.error, 401) ? t.wrongPassword : describe(signIn.error)}
          />
        )}
        <Button type="primary" size="large" htmlType="submit" loading={signIn.isPending}>
          {t.signIn}
        </Button>
        <p className="muted">{t.firstPassword}</p>
      </form>
    </main>
  );
}
