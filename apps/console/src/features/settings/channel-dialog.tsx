import {
  type ChannelInput,
  type ChannelSettings,
  type ChannelView,
  SIGNED_TYPES,
} from '@daywheel/core/api/alerts';
import { type ChannelLanguage, LANGUAGE_TAGS } from '@daywheel/core/messages/language';
import { Checkbox, Form, Input, Select } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useApiQuery } from '../../api/hooks';
import { useLanguage } from '../../preferences';
import { useProject } from '../../session';
import { FormDialog, REQUIRED } from '../../ui/form-dialog';
import { optionsOf } from '../../ui/options';
import { NameField } from './list-panel';
import { useMessages as useSettingsMessages } from './messages';
import { FormTest } from './test-button';
import { useMessages } from '../alerts/messages';

const LANGUAGE_NAMES: Record<ChannelLanguage, string> = { en: 'English', 'zh-CN': '中文' };

interface Answers {
  name: string;
  settings: ChannelSettings;
  language: ChannelLanguage;
  isDefault: boolean;
  url?: string;
  secret?: string;
  unsigned?: boolean;
}

function inputOf({ settings, language, isDefault, url, secret, unsigned }: Answers): ChannelInput {
  return {
    settings,
    language,
    isDefault,
    url: url?.trim() || undefined,
    secret: unsigned ? '' : secret || undefined,
  };
}

interface ChannelDialogProps {
  stored?: ChannelView;
  taken?: ChannelView[];
  onClose: () => void;
}

export function ChannelDialog({ stored, taken, onClose }: ChannelDialogProps): ReactNode {
  const t = useMessages();
  const words = useSettingsMessages();
  const project = useProject().name;
  const [form] = Form.useForm<Answers>();
  const { settings = { type: 'webhook' as const }, isDefault = true } = stored ?? {};
  const own = LANGUAGE_TAGS[useLanguage()];
  const type = Form.useWatch(['settings', 'type'], form) ?? settings.type;
  const paramsOf = ({ name }: Answers) => ({ project, channel: name.trim() });
  return (
    <FormDialog<Answers>
      title={stored?.name ?? t.addChannel}
      initialValues={{ settings, language: stored?.language ?? own, isDefault }}
      {...{ form, onClose }}
      submit={(answers) =>
        api.call('PUT /projects/:project/channels/:channel', {
          params: paramsOf(answers),
          body: inputOf(answers),
        })
      }
    >
      <div className="field-pair">
        <NameField fixed={stored?.name} taken={taken} />
        <Form.Item name={['settings', 'type']} label={words.type}>
          <Select options={optionsOf(t.channelTypes)} />
        </Form.Item>
      </div>
      {type === 'email' ? (
        <MailFields />
      ) : (
        <WebhookFields stored={stored} signed={SIGNED_TYPES.includes(type)} />
      )}
      <Form.Item name="language" label={t.language}>
        <Select options={optionsOf(LANGUAGE_NAMES)} />
      </Form.Item>
      <Form.Item name="isDefault" valuePropName="checked">
        <Checkbox>{t.isDefault}</Checkbox>
      </Form.Item>
      <FormTest<Answers>
        label={t.sendTest}
        test={(answers) =>
          api.call('POST /projects/:project/channels/:channel/test', {
            params: paramsOf(answers),
            body: { unsaved: inputOf(answers) },
          })
        }
      />
    </FormDialog>
  );
}

function MailFields(): ReactNode {
  const t = useMessages();
  const connections = useApiQuery('GET /projects/:project/connections', {
    params: { project: useProject().name },
  });
  const servers = connections.data?.filter(({ settings }) => settings.type === 'smtp');
  return (
    <>
      <Form.Item
        name={['settings', 'connection']}
        label={t.mailServer}
        extra={t.mailServerHint}
        rules={REQUIRED}
      >
        <Select options={servers?.map(({ name }) => ({ value: name }))} />
      </Form.Item>
      <Form.Item name={['settings', 'to']} label={t.recipients} rules={REQUIRED}>
        <Select mode="tags" tokenSeparators={[',', ';', '，', ' ']} notFoundContent={null} />
      </Form.Item>
    </>
  );
}

function WebhookFields({ stored, signed }: { stored?: ChannelView; signed: boolean }): ReactNode {
  const t = useMessages();
  const { unchanged } = useSettingsMessages();
  return (
    <>
      <Form.Item name="url" label="URL" extra={t.urlHint} rules={stored?.host ? [] : REQUIRED}>
        <Input placeholder={stored?.host ? unchanged : 'https://'} />
      </Form.Item>
      {signed && (
        <Form.Item name="secret" label={t.signingSecret}>
          <Input.Password
            autoComplete="new-password"
            placeholder={stored?.hasSecret ? unchanged : undefined}
          />
        </Form.Item>
      )}
      {signed && stored?.hasSecret && (
        <Form.Item name="unsigned" valuePropName="checked">
          <Checkbox>{t.stopSigning}</Checkbox>
        </Form.Item>
      )}
    </>
  );
}
