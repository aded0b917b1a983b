import type { Me } from '@daywheel/core/api/accounts';
import { lazy, Suspense, useMemo, useState, type ReactNode } from 'react';
import { Outlet } from 'react-router';
import { prefetch, useApiQuery } from '../api/hooks';
import { ErrorState } from '../ui/loaded';
import { SessionContext } from '../session';

const SignIn = lazy(() => import('./sign-in'));

/** Asks for what `SignedIn` needs while React and the page's code are still starting. */
export function prefetchSession(): void {
  void prefetch('GET /session', {});
  void prefetch('GET /projects', {});
}

/** Asks for a sign-in at any address. When one ends, its page stays under the form, with all that was typed in it. */
export function SignedIn(): ReactNode {
  const signedIn = useApiQuery('GET /session', {});
  const current = signedIn.data?.user;
  const [me, setMe] = useState<Me>();
  if (current && current !== me) setMe(current);
  const projects = useApiQuery('GET /projects', {}, { enabled: Boolean(current) });
  const session = useMemo(() => me && projects.data && { me, projects: projects.data }, [me, projects.data]);

  const error = signedIn.error ?? projects.error;
  return (
    <>
      {session && (
        <SessionContext key={session.me.name} value={session}>
          <div inert={current === null}>
            <Outlet />
          </div>
        </SessionContext>
      )}
      {current === null ? (
        <Suspense>
          <SignIn ended={session?.me} />
        </Suspense>
      ) : (
        !session && error && <ErrorState error={error} onRetry={() => location.reload()} />
      )}
    </>
  );
}
