import type { Me } from '@daywheel/core/api/accounts';
import { lazy, Suspense, useLayoutEffect, useMemo, useState, type ReactNode } from 'react';
import { Outlet } from 'react-router';
import { prefetch, useApiQuery } from '../api/hooks';
import { ErrorState } from '../ui/loaded';
import { environmentToName, SessionContext } from '../session';

const SignIn = lazy(() => import('./sign-in'));

/** Asks for what `SignedIn` needs while React and the page's code are still starting. */
export function prefetchSession(): void {
  void prefetch('GET /session', {});
  void prefetch('GET /projects', {});
  void prefetch('GET /environments', {});
}

/** Has global.css colour the header, and name the environment in every dialog. */
function useEnvironmentLook(name: string | undefined): void {
  useLayoutEffect(() => {
    const { dataset, style } = document.documentElement;
    if (name === undefined) delete dataset.environment;
    else dataset.environment = name;
    style.setProperty('--environment-name', JSON.stringify(name ?? ''));
  }, [name]);
}

/** Asks for a sign-in at any address. When one ends, its page stays under the form, with all that was typed in it. */
export function SignedIn(): ReactNode {
  const signedIn = useApiQuery('GET /session', {});
  const current = signedIn.data?.user;
  const [me, setMe] = useState<Me>();
  if (current && current !== me) setMe(current);
  const projects = useApiQuery('GET /projects', {}, { enabled: Boolean(current) });
  const environments = useApiQuery('GET /environments', {}, { enabled: Boolean(current) });
  const session = useMemo(
    () =>
      me &&
      projects.data &&
      environments.data && { me, projects: projects.data, environments: environments.data },
    [me, projects.data, environments.data],
  );
  useEnvironmentLook(environmentToName(environments.data));

  const error = signedIn.error ?? projects.error ?? environments.error;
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
