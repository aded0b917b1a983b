import { Flex } from 'antd';
import type { ReactNode } from 'react';
import { addressIn, environment } from '../../environment';
import { paths } from '../../paths';
import { useEnvironments } from '../../session';
import { NotFound } from '../../ui/dead-ends';
import { EmptyState } from '../../ui/empty-state';
import { useMessages } from './messages';

/** For an address whose project, or any project, the user has only in other environments. */
export function Elsewhere({ project }: { project?: string }): ReactNode {
  const t = useMessages();
  const others = useEnvironments().filter(({ projects }) => !project || projects.includes(project));
  if (others.length === 0) return <NotFound />;
  return (
    <EmptyState
      title={project ? t.notHere(project, environment) : t.nothingHere(environment)}
      action={
        <Flex wrap gap={16}>
          {others.map(({ name }) => (
            <a key={name} href={addressIn(name, project ? paths.today(project) : '/')}>
              {t.goTo(name)}
            </a>
          ))}
        </Flex>
      }
    />
  );
}
