import { BellOutlined } from '@ant-design/icons';
import type { ChannelView } from '@daywheel/core/api/alerts';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useApiQuery } from '../../api/hooks';
import { useProject } from '../../session';
import { useTerms } from '../../i18n/terms';
import { ConfirmButton, DialogButton } from '../../ui/dialog-button';
import { EmptyState } from '../../ui/empty-state';
import { ListTable } from '../../ui/list-table';
import { ToneTag } from '../../ui/state-tag';
import { ListPanel } from './list-panel';
import { useMessages as useSettingsMessages } from './messages';
import { TestButton } from './test-button';
import { ChannelDialog } from './channel-dialog';
import { useMessages } from '../alerts/messages';

export function Channels(): ReactNode {
  const t = useMessages();
  const words = useSettingsMessages();
  const terms = useTerms();
  const project = useProject().name;
  const channels = useApiQuery('GET /projects/:project/channels', { params: { project } });
  const actions = (channel: ChannelView): ReactNode => {
    const params = { project, channel: channel.name };
    return (
      <>
        <TestButton test={() => api.call('POST /projects/:project/channels/:channel/test', { params })} />
        <DialogButton
          size="small"
          type="link"
          dialog={(close) => <ChannelDialog stored={channel} onClose={close} />}
        >
          {words.edit}
        </DialogButton>
        <ConfirmButton
          question={words.removeQuestion(channel.name)}
          consequence={t.removeChannelEffect}
          act={() => api.call('DELETE /projects/:project/channels/:channel', { params })}
        >
          {words.remove}
        </ConfirmButton>
      </>
    );
  };
  const destination = ({ settings, host, error }: ChannelView): ReactNode => (
    <>
      {settings.type === 'email' ? settings.to.join(', ') : host}
      {error && (
        <div>
          <ToneTag tone="failed">{t.deliveryStates.failing}</ToneTag> <span className="muted">{error}</span>
        </div>
      )}
    </>
  );
  return (
    <ListPanel
      title={t.channels}
      intro={t.channelsIntro}
      add={{
        label: t.addChannel,
        dialog: (close) => <ChannelDialog taken={channels.data} onClose={close} />,
      }}
    >
      <ListTable
        query={channels}
        rowKey="name"
        empty={<EmptyState icon={<BellOutlined />} title={t.noChannels} hint={t.noChannelsHint} />}
        columns={[
          { title: terms.field.name, dataIndex: 'name' },
          { title: words.type, render: (_, { settings }) => t.channelTypes[settings.type] },
          { title: t.sendsTo, width: '32%', render: (_, channel) => destination(channel) },
          { title: t.gets, render: (_, { isDefault }) => (isDefault ? t.byDefault : t.whenNamed) },
          { title: terms.field.actions, width: 210, render: (_, channel) => actions(channel) },
        ]}
      />
    </ListPanel>
  );
}
