import type { Me } from '@daywheel/core/api/accounts';
import { Alert, Button, Input, Modal } from 'antd';
import { useState, type ReactNode } from 'react';
import { hasStatus, queryClient } from '../api/client';
import { useDescribeError } from '../api/errors';
import { useApiMutation } from '../api/hooks';
import { AppearanceSwitches } from './appearance-switches';
import { useMessages } from './messages';
import styles from './sign-in.module.css';

/** Above every dialog, drawer and tooltip of the page. */
const TOPMOST = 5000;

/** `ended` is the user whose page is still open. It is hidden, so that a passer-by cannot read it. */
export default function SignIn({ ended }: { ended?: Me }): ReactNode {
  const t = useMessages();
  if (ended) {
    return (
      <Modal
        open
        centered
        width={380}
        zIndex={TOPMOST}
        closable={false}
        keyboard={false}
        styles={{ mask: { background: 'var(--page)' } }}
        modalRender={() => <SignInForm ended={ended} />}
      />
    );
  }
  return (
    <main className={styles.page}>
      <title>{`${t.signIn} · Daywheel`}</title>
      <div className={styles.switches}>
        <AppearanceSwitches />
      </div>
      <SignInForm />
    </main>
  );
}

function SignInForm({ ended }: { ended?: Me }): ReactNode {
  const t = useMessages();
  const describe = useDescribeError();
  const [name, setName] = useState(ended?.name ?? '');
  const [password, setPassword] = useState('');
  const signIn = useApiMutation('POST /session', {
    quiet: true,
    onSuccess(user) {
      // What is cached may have been read by someone else.
      if (user.name !== ended?.name)
        queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'GET /session' });
      queryClient.setQueriesData({ queryKey: ['GET /session'] }, { user });
    },
  });

  return (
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
      {ended && <Alert type="info" showIcon title={t.signInEnded} />}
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
      {!ended && <p className="muted">{t.firstPassword}</p>}
    </form>
  );
}
