import type { InstanceDetail } from '@daywheel/core/api/instances';
import { Flex } from 'antd';
import type { ReactNode } from 'react';
import { Link, Navigate, useLocation, useParams } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { NotFound } from '../../ui/dead-ends';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { useTerms } from '../../i18n/terms';
import { Loaded } from '../../ui/loaded';
import { PageHeader } from '../../ui/page-header';
import { Time } from '../../ui/time';
import { Why } from '../diagnosis/why';
import { InstanceButtons } from '../operations/instance-actions';
import { DataWait } from './data-wait';
import { Facts } from './facts';
import { InstanceTabs } from './instance-tabs';
import { InstanceTags } from './instance-tags';
import styles from './instance.module.css';
import { useMessages } from './messages';
import { Outdated } from './outdated';
import { RunGroup } from './run-group';

export function InstancePage(): ReactNode {
  const instanceId = Number(useParams().instanceId);
  const valid = Number.isSafeInteger(instanceId);
  const query = useApiQuery('GET /instances/:instanceId', { params: { instanceId } }, { enabled: valid });
  if (!valid) return <NotFound />;
  return <Loaded query={query}>{(instance) => <Instance key={instance.id} instance={instance} />}</Loaded>;
}

function Instance({ instance }: { instance: InstanceDetail }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const project = useProject().name;
  const { search } = useLocation();
  const { id, task, state, parentId } = instance;
  if (instance.project !== project)
    return <Navigate replace to={paths.instance(instance.project, id) + search} />;

  const date = instance.planTime.slice(0, 10);
  return (
    <>
      <PageHeader
        title={task}
        parent={{ label: t.instances, to: paths.instances(project, { from: date, to: date }) }}
        tags={<InstanceTags instance={instance} />}
        description={
          <>
            {terms.field.planTime} <Time value={instance.planTime} zone={instance.timezone} /> ·{' '}
            {terms.kind[instance.kind]} · #{id}
          </>
        }
        actions={
          parentId ? (
            <Link to={paths.instance(project, parentId)}>{t.partOfRun}</Link>
          ) : (
            <InstanceButtons instance={instance} />
          )
        }
      />
      {!parentId && state !== 'succeeded' && state !== 'running' && <Why instance={instance} />}
      <Outdated instance={instance} />
      <div className={styles.columns}>
        <InstanceTabs instance={instance} />
        <Flex vertical gap={16}>
          {instance.wait && instance.reason !== 'condition' && (
            <DataWait instance={instance} wait={instance.wait} />
          )}
          {instance.kind === 'manual' && !parentId && <RunGroup instance={instance} />}
          <Facts instance={instance} />
        </Flex>
      </div>
    </>
  );
}
