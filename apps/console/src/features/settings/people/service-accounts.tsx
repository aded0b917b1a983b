import { SERVICE_ROLES } from '@daywheel/core/actor';
import type { ServiceAccount } from '@daywheel/core/api/people';
import type { ReactNode } from 'react';
import { api } from '../../../api/client';
import { useApiQuery } from '../../../api/hooks';
import { useTerms } from '../../../i18n/terms';
import { useProject } from '../../../session';
import { DataTable } from '../../../ui/data-table';
import { ConfirmButton, DialogButton } from '../../../ui/dialog-button';
import { EmptyState } from '../../../ui/empty-state';
import { FormDialog } from '../../../ui/form-dialog';
import { ListTable } from '../../../ui/list-table';
import { Panel } from '../../../ui/panel';
import { ListPanel, NameField } from '../list-panel';
import { useMessages } from '../messages';
import styles from '../settings.module.css';
import { TokenDialog, useTokenColumns } from '../tokens';
import { usePeopleMessages } from './messages';
import { RoleField } from './role-field';

export function ServiceAccounts(): ReactNode {
  const t = useMessages();
  const people = usePeopleMessages();
  const terms = useTerms();
  const project = useProject().name;
  const accounts = useApiQuery('GET /projects/:project/service-accounts', { params: { project } });
  const dialog = (onClose: () => void): ReactNode => (
    <FormDialog<{ name: string; role: (typeof SERVICE_ROLES)[number] }>
      title={people.addService}
      initialValues={{ role: 'developer' }}
      submit={(body) => api.call('POST /projects/:project/service-accounts', { params: { project }, body })}
      onClose={onClose}
    >
      <NameField />
      <RoleField roles={SERVICE_ROLES} />
    </FormDialog>
  );
  const actions = ({ name: service }: ServiceAccount): ReactNode => {
    const params = { project, service };
    const tokenDialog = (onClose: () => void): ReactNode => (
      <TokenDialog
        create={(body) =>
          api.call('POST /projects/:project/service-accounts/:service/tokens', { params, body })
        }
        onClose={onClose}
      />
    );
    return (
      <>
        <DialogButton size="small" type="link" dialog={tokenDialog}>
          {t.addToken}
        </DialogButton>
        <ConfirmButton
          question={t.removeQuestion(service)}
          consequence={people.removeServiceEffect}
          act={() => api.call('DELETE /projects/:project/service-accounts/:service', { params })}
        >
          {t.remove}
        </ConfirmButton>
      </>
    );
  };
  return (
    <>
      <ListPanel
        title={t.sections.services}
        intro={people.servicesIntro}
        add={{ label: people.addService, dialog }}
      >
        <ListTable
          query={accounts}
          rowKey="name"
          empty={<EmptyState title={people.noServices} />}
          columns={[
            { title: terms.field.name, dataIndex: 'name' },
            { title: people.inHistory, dataIndex: 'user' },
            { title: t.role, render: (_, { role }) => terms.role[role] },
            { title: terms.field.actions, width: 200, render: (_, account) => actions(account) },
          ]}
        />
      </ListPanel>
      {accounts.data?.[0] && <ServiceTokens accounts={accounts.data} />}
    </>
  );
}

function ServiceTokens({ accounts }: { accounts: ServiceAccount[] }): ReactNode {
  const people = usePeopleMessages();
  const project = useProject().name;
  const rows = accounts.flatMap(({ name, tokens }) => tokens.map((token) => ({ ...token, service: name })));
  const [name, _created, ...rest] = useTokenColumns<(typeof rows)[number]>(({ service, id: tokenId }) =>
    api.call('DELETE /projects/:project/service-accounts/:service/tokens/:tokenId', {
      params: { project, service, tokenId },
    }),
  );
  const columns = [
    { title: people.service, dataIndex: 'service' },
    name!,
    { title: people.madeBy, dataIndex: 'issuedBy' },
    ...rest,
  ];
  return (
    <Panel flush title={people.serviceTokens}>
      <p className={styles.intro}>{people.serviceTokensIntro}</p>
      {rows.length === 0 ? (
        <EmptyState title={people.noServiceTokens} />
      ) : (
        <DataTable rowKey="id" dataSource={rows} columns={columns} pagination={false} />
      )}
    </Panel>
  );
}
