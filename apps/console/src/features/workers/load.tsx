import { Flex, Progress } from 'antd';
import type { ReactNode } from 'react';

export function Load({ running, slots }: { running: number; slots: number }): ReactNode {
  return (
    <Flex align="center" gap={10}>
      <Progress
        aria-hidden
        style={{ width: 140 }}
        showInfo={false}
        strokeColor="var(--running-fill)"
        percent={(100 * running) / (slots || 1)}
      />
      {running} / {slots}
    </Flex>
  );
}
