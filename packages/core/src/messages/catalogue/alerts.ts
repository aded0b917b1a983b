import { type Area } from '../entry';

export const alerts = {
  test_message_sent: { en: 'The test message was sent.', zh: '测试消息已发送。' },
  invalid_channel_url: { en: 'Give an http or https address', zh: '请填写 http 或 https 地址' },
} satisfies Area;
