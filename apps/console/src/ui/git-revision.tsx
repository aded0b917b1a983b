import type { GitRevision } from '@daywheel/core/api/git-revision';
import { revisionText } from '@daywheel/core/api/review-text';
import type { ReactNode } from 'react';
import { useSay } from '../i18n/say';

export function Revision({ value }: { value: GitRevision }): ReactNode {
  return (
    <span title={value.commit} style={{ overflowWrap: 'anywhere' }}>
      {useSay()(revisionText(value))}
    </span>
  );
}
