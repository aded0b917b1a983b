import { type Area, withParams } from '../entry';

export const credentials = {
  connection_sends_mail: withParams(
    (p: { name: string; channels: readonly string[] }) =>
      `These alert channels send their mail through ${p.name}, so its type must be smtp: ${p.channels.join(', ')}.`,
    (p) => `以下告警渠道通过 ${p.name} 发送邮件，因此其类型必须是 smtp：${p.channels.join('、')}。`,
  ),
  credential_name_long: withParams(
    (p: { most: number }) => `A name has at most ${p.most} characters.`,
    (p) => `名称最多 ${p.most} 个字符。`,
  ),
  field_required: { en: 'This is required', zh: '此项必填' },
  field_too_long: withParams(
    (p: { most: number }) => `This can have at most ${p.most} characters`,
    (p) => `最多 ${p.most} 个字符`,
  ),
  field_not_text: { en: 'This holds a character that is not text', zh: '含有非文本字符' },
  invalid_port: { en: 'A port is a whole number from 1 to 65535', zh: '端口是 1 到 65535 的整数' },
  invalid_host: { en: 'Give only the name or address of the host', zh: '只需填写主机名或地址' },
  invalid_endpoint: {
    en: 'Give an address that starts with https:// or http://',
    zh: '请填写以 https:// 或 http:// 开头的地址',
  },
  key_in_endpoint: {
    en: 'Give the API key as the password, not in the address',
    zh: 'API 密钥请填在密码中，不要写在地址里',
  },
  secret_empty: { en: 'The value is empty', zh: '值为空' },
} satisfies Area;
