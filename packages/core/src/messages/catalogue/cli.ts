import { type Area, withParams } from '../entry';

export const cli = {
  note: { en: 'note', zh: '提示' },
  left_out_passwords: {
    en: 'Left out: it tends to hold passwords, which belong in secrets.',
    zh: '已略过：这类文件常含密码，密码应保存为密钥。',
  },
  left_out_link: {
    en: 'Left out: it links to nothing inside the folder.',
    zh: '已略过：它链接的目标不在此文件夹内。',
  },
  path_missing: withParams(
    (p: { path: string }) => `${p.path} does not exist.`,
    (p) => `${p.path} 不存在。`,
  ),
  path_unreadable: withParams(
    (p: { path: string; cause: string }) => `Cannot read ${p.path} (${p.cause}).`,
    (p) => `无法读取 ${p.path}（${p.cause}）。`,
  ),
} satisfies Area;
