import { Flex, Progress } from 'antd';
import type { ReactNode } from 'react';

export function Load({ running, slots }: { running: number; slots: number }): ReactNode {
  return (
    <Flex align="center" gap={10}>
      <Progress
        aria-hidden
        style={{ flex: '0 1 140px', minWidth: 0 }}
        showInfo={false}
        strokeColor="var(--running-fill)"
        percent={(100 * running) / (slots || 1)}
      />
      <span className="nowrap" style={{ flex: '1 0 56px' }}>
        {running} / {slots}
      </span>
    </Flex>
  );
}
