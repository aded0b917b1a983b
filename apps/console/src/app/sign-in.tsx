import type { Me } from '@daywheel/core/api/accounts';
import { Alert, Button, Input, Modal } from 'antd';
import { useState, type ReactNode } from 'react';
import { hasStatus, queryClient } from '../api/client';
import { useDescribeError } from '../api/errors';
import { useApiMutation } from '../api/hooks';
import { useSignInMethods } from '../api/sign-in-methods';
import { AppearanceSwitches } from './appearance-switches';
import { useMessages } from './messages';
import { ProviderButton } from './provider-button';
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
  const methods = useSignInMethods();
  const [wantsPassword, setWantsPassword] = useState(false);
  const enter = (user: Me): void => {
    // What is cached may have been read by someone else.
    if (user.name !== ended?.name)
      queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'GET /session' });
    queryClient.setQueriesData({ queryKey: ['GET /session'] }, { user });
  };
  if (!methods) return null;
  const { provider, passwords, failure } = methods;
  const hint = provider ? !passwords && wantsPassword && t.recoveryHint : !ended && t.firstPassword;
  return (
    <div className={styles.form}>
      <h1>
        <img src="/logo.svg" alt="" width={32} height={32} />
        Daywheel
      </h1>
      {ended && <Alert type="info" showIcon title={t.signInEnded} />}
      {failure && <Alert type="error" showIcon title={failure} />}
      {provider && <ProviderButton provider={provider} keepsPage={ended !== undefined} onSignedIn={enter} />}
      {provider && !wantsPassword ? (
        <Button type="link" onClick={() => setWantsPassword(true)}>
          {passwords ? t.usePassword : t.useRecovery}
        </Button>
      ) : (
        <PasswordForm
          knownName={ended?.name}
          isPrimary={!provider}
          isRecovery={!passwords}
          onSignedIn={enter}
        />
      )}
      {hint && <p className="muted">{hint}</p>}
    </div>
  );
}

interface PasswordFormProps {
  knownName?: string;
  isPrimary: boolean;
  isRecovery: boolean;
  onSignedIn: (user: Me) => void;
}

function PasswordForm({ knownName = '', isPrimary, isRecovery, onSignedIn }: PasswordFormProps): ReactNode {
  const t = useMessages();
  const describe = useDescribeError();
  const [name, setName] = useState(isRecovery ? 'admin' : knownName);
  const [password, setPassword] = useState('');
  const signIn = useApiMutation('POST /session', { quiet: true, onSuccess: onSignedIn });

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        signIn.mutate({ body: { name, password } });
      }}
    >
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
      <Button
        type={isPrimary ? 'primary' : 'default'}
        size="large"
        htmlType="submit"
        loading={signIn.isPending}
      >
        {t.signIn}
      </Button>
    </form>
  );
}
