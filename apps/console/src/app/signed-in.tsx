import { lazy, Suspense, useMemo, type ReactNode } from 'react';
import { Outlet } from 'react-router';

import { useApiQuery } from '../api/hooks';
import { ErrorState } from '../ui/loaded';
import { SessionContext } from './session';

const SignIn = lazy(() => import('./sign-in'));

/** Shows the sign-in form in place of any page, so that the address survives it. */
export function SignedIn(): ReactNode {
  const signedIn = useApiQuery('GET /session', {}, { live: false });
  const me = signedIn.data?.user;
  const projects = useApiQuery('GET /projects', {}, { enabled: Boolean(me) });
  const session = useMemo(() => me && projects.data && { me, projects: projects.data }, [me, projects.data]);

  if (me === null) {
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
  const error = signedIn.error ?? projects.error;
  return error && <ErrorState error={error} onRetry={() => location.reload()} />;
}
