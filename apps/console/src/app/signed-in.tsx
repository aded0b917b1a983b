import { lazy, Suspense, useMemo, type ReactNode } from 'react';
import { Outlet } from 'react-router';
import { hasStatus } from '../api/client';
import { useApiQuery } from '../api/hooks';
import { ErrorState } from '../ui/loaded';
import { SessionContext } from './session';

const SignIn = lazy(() => import('./sign-in'));

/** Shows the sign-in form in place of any page, so that the address survives it. */
export function SignedIn(): ReactNode {
  const me = useApiQuery('GET /me', {}, { live: false });
  const projects = useApiQuery('GET /projects', {}, { enabled: me.isSuccess });
  const session = useMemo(
    () => me.data && projects.data && { me: me.data, projects: projects.data },
    [me.data, projects.data],
  );

  if (hasStatus(me.error, 401)) {
    return (
      <Suspense>
        <SignIn />
      </Suspense>
    );
  }
  if (session) {
    return (
      <SessionContext value={session}>
        <Outlet />
      </SessionContext>
    );
  }
  const error = me.error ?? projects.error;
  return error && <ErrorState error={error} onRetry={() => location.reload()} />;
}
