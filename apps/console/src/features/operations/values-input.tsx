import { VALUE_NAME } from '@daywheel/core/parameters/values';
import { Input, Typography } from 'antd';
import { type ReactNode, useState } from 'react';
import { defineMessages } from '../../i18n/messages';

const useMessages = defineMessages({
  en: {
    values: 'Values for its downstream, one name=value a line (optional)',
    params: 'Parameters, one name=value a line (optional)',
    notValid: (line: number) => `Line ${line} is not name=value.`,
  },
  zh: {
    values: '给下游的传递值，每行一个 name=value（可选）',
    params: '参数，每行一个 name=value（可选）',
    notValid: (line) => `第 ${line} 行不是 name=value。`,
  },
});

/** The values that someone supplies, or the parameters that they give, with the field to type them in. */
export function useValuesInput(kind: 'values' | 'params' = 'values'): {
  values: Record<string, string> | undefined;
  problem: string | undefined;
  field: ReactNode;
} {
  const t = useMessages();
  const [text, setText] = useState('');
  const lines = text.split('\n').map((line) => /^([^=]*)=(.*)$/.exec(line) ?? line.trim());
  const broken = lines.findIndex(
    (line) => line !== '' && (typeof line === 'string' || !VALUE_NAME.test(line[1]!.trim())),
  );
  const pairs = lines.flatMap((line) =>
    typeof line === 'string' ? [] : [[line[1]!.trim(), line[2]!] as const],
  );
  const problem = broken < 0 ? undefined : t.notValid(broken + 1);
  return {
    values: pairs.length > 0 ? Object.fromEntries(pairs) : undefined,
    problem,
    field: (
      <div>
        <Input.TextArea
          aria-label={t[kind]}
          placeholder={t[kind]}
          autoSize={{ minRows: 2, maxRows: 6 }}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        {problem && <Typography.Text type="danger">{problem}</Typography.Text>}
      </div>
    ),
  };
}
