import { createHmac } from 'node:crypto';
import type { WebhookType } from '@daywheel/core/api/alerts';
import { type Notification, plainText } from './message';

export interface Post {
  body: string;
  headers?: Record<string, string>;
  query?: Record<string, string>;
}

interface Format {
  /** `secret` is empty for a message that is not to be signed. */
  post(message: Notification, secret: string, now: number): Post;
  /** For a service that refuses with HTTP 200: the field of its reply that is 0 on success. */
  codeField?: string;
}

// Slack advises 4,000 characters. DingTalk and Feishu take 20,000 bytes of JSON, whose escapes may double the text.
const SLACK_BYTES = 4000;
const DINGTALK_BYTES = 8000;
const FEISHU_BYTES = 8000;
const WECOM_BYTES = 2048;

const hmac = (key: string, text: string, encoding: 'hex' | 'base64'): string =>
  createHmac('sha256', key).update(text).digest(encoding);

const inSeconds = (time: number): string => String(Math.floor(time / 1000));

const escapeForSlack = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Feishu reads `<at>` and WeCom `<@user>` even in plain text, and neither has an escape. */
const withoutTags = (text: string): string => text.replaceAll('<', '＜');

/** Every chat gets plain text, never Markdown, so that a task's output can neither format nor mention. */
export const FORMATS: Record<WebhookType, Format> = {
  webhook: {
    post({ project, environment, title, log, link, notices }, secret, now) {
      const body = JSON.stringify({ project, environment, title, link, log: log.join('\n'), notices });
      if (!secret) return { body };
      const timestamp = inSeconds(now);
      const signature = `sha256=${hmac(secret, `${timestamp}.${body}`, 'hex')}`;
      return { body, headers: { 'daywheel-timestamp': timestamp, 'daywheel-signature': signature } };
    },
  },
  slack: {
    post: (message) => ({
      body: JSON.stringify({
        text: plainText(message, SLACK_BYTES, escapeForSlack),
        mrkdwn: false,
        unfurl_links: false,
      }),
    }),
  },
  dingtalk: {
    codeField: 'errcode',
    post: (message, secret, now) => ({
      body: JSON.stringify({ msgtype: 'text', text: { content: plainText(message, DINGTALK_BYTES) } }),
      query: secret
        ? { timestamp: String(now), sign: hmac(secret, `${now}\n${secret}`, 'base64') }
        : undefined,
    }),
  },
  feishu: {
    codeField: 'code',
    post(message, secret, now) {
      const timestamp = inSeconds(now);
      // The time and the secret are the key, and what is signed is empty.
      const signature = secret ? { timestamp, sign: hmac(`${timestamp}\n${secret}`, '', 'base64') } : {};
      const text = plainText(message, FEISHU_BYTES, (line) => withoutTags(line).replaceAll('](', '] ('));
      return { body: JSON.stringify({ ...signature, msg_type: 'text', content: { text } }) };
    },
  },
  wecom: {
    codeField: 'errcode',
    post: (message) => ({
      body: JSON.stringify({
        msgtype: 'text',
        text: { content: plainText(message, WECOM_BYTES, withoutTags) },
      }),
    }),
  },
};
