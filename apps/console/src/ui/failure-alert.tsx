import { ApiError } from '@daywheel/core/api/client';
import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { useDescribeError } from '../api/errors';
import { useTerms } from '../i18n/terms';

/** Why a request was refused, with each problem that the server names. */
export function FailureAlert({ error }: { error: Error | null }): ReactNode {
  const describe = useDescribeError();
  const terms = useTerms();
  if (!error) return null;
  if (error instanceof ApiError && error.preview)
    return <Alert type="warning" showIcon title={terms.previewChanged} />;
  const problems = error instanceof ApiError ? error.problems : [];
  const details = problems
    .filter(({ message }) => !error.message.includes(message))
    .map(({ message, line }, index) => <div key={index}>{line ? terms.atLine(line, message) : message}</div>);
  return <Alert type="error" title={describe(error)} description={details.length > 0 && details} />;
}
