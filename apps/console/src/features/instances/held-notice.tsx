import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { useMessages } from './messages';

/** Stands above every page for as long as a restore holds instances of the project. */
export function HeldNotice(): ReactNode {
  const t = useMessages();
  const project = useProject().name;
  const held = useApiQuery('GET /projects/:project/instances/count', {
    params: { project },
    query: { held: true },
  }).data;
  if (!held?.count) return null;
  return (
    <Alert
      type="warning"
      showIcon
      style={{ marginBottom: 16 }}
      title={t.heldNotice(held.count, held.capped)}
      description={
        <>
          {t.heldAdvice}{' '}
          <Link to={paths.held(project)} style={{ textDecoration: 'underline' }}>
            {t.reviewHeld}
          </Link>
        </>
      }
    />
  );
}
