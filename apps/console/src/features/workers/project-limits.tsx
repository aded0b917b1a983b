import { msg } from '@daywheel/core/messages/message';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useApiQuery } from '../../api/hooks';
import { formatCount } from '../../i18n/messages';
import { useSay } from '../../i18n/say';
import { useTerms } from '../../i18n/terms';
import { EmptyState } from '../../ui/empty-state';
import { ListTable } from '../../ui/list-table';
import { LimitButton, useLimitMessages } from '../../ui/limit-button';
import { useAdminRefusal } from './admin-refusal';
import { useMessages } from './messages';

export function ProjectLimits(): ReactNode {
  const t = { ...useMessages(), ...useLimitMessages() };
  const refusal = useAdminRefusal();
  const say = useSay();
  const terms = useTerms();
  return (
    <ListTable
      query={useApiQuery('GET /project-limits', {})}
      rowKey="project"
      empty={<EmptyState title={t.noProjects} />}
      columns={[
        { title: t.project, dataIndex: 'project' },
        { title: terms.state.running, render: (_, { running }) => formatCount(running) },
        { title: terms.state.queued, render: (_, { queued }) => formatCount(queued) },
        {
          title: t.limit,
          render: (_, { limit, unlimitedIn }) =>
            limit === null ? (
              <span className="muted">{t.noLimit}</span>
            ) : (
              <>
                {limit}
                {unlimitedIn.length > 0 && (
                  <span className="muted"> · {say(msg('no_limit_in', { environments: unlimitedIn }))}</span>
                )}
              </>
            ),
        },
        {
          title: terms.field.actions,
          width: 190,
          render: (_, { project, limit }) => (
            <LimitButton
              refusal={refusal}
              name={project}
              limit={limit}
              hint={t.projectLimitHint}
              save={(body) => api.call('PUT /projects/:project/limit', { params: { project }, body })}
            />
          ),
        },
      ]}
    />
  );
}
