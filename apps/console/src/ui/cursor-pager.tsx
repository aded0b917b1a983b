import { LeftOutlined, RightOutlined } from '@ant-design/icons';
import { Button, Flex } from 'antd';
import type { ReactNode } from 'react';
import { defineMessages } from '../i18n/messages';

const useMessages = defineMessages({
  en: { page: (page: number) => `Page ${page}`, previous: 'Previous page', next: 'Next page' },
  zh: { page: (page) => `第 ${page} 页`, previous: '上一页', next: '下一页' },
});

interface CursorPagerProps {
  /** Where each page after the first began. The last is the one on screen. */
  cursors: string[];
  next: string | null;
  onChange: (cursors: string[]) => void;
}

export function CursorPager({ cursors, next, onChange }: CursorPagerProps): ReactNode {
  const t = useMessages();
  if (next === null && cursors.length === 0) return null;
  return (
    <Flex justify="flex-end" align="center" gap={8} style={{ padding: '10px 12px' }}>
      <span className="muted">{t.page(cursors.length + 1)}</span>
      <Button
        aria-label={t.previous}
        icon={<LeftOutlined />}
        disabled={cursors.length === 0}
        onClick={() => onChange(cursors.slice(0, -1))}
      />
      <Button
        aria-label={t.next}
        icon={<RightOutlined />}
        // While a page loads, `next` is still that of the one before.
        disabled={next === null || next === cursors.at(-1)}
        onClick={() => onChange([...cursors, next!])}
      />
    </Flex>
  );
}
