import { BlockOutlined, CloseOutlined } from '@ant-design/icons';
import { familyParts } from '@daywheel/core/definition/family';
import { Tag } from 'antd';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { useTerms } from '../i18n/terms';
import { useUrlFilters } from './url-filters';

interface FamilyProps {
  family: string;
  /** Other filters that the link sets. */
  only?: Record<string, string | number | null>;
}

/** Leads to the same list, narrowed to the family. */
export function FamilyLink({ family, only, children }: FamilyProps & { children: ReactNode }): ReactNode {
  const search = new URLSearchParams(useSearchParams()[0]);
  for (const [name, value] of Object.entries({ ...only, family, page: null }))
    if (value === null) search.delete(name);
    else search.set(name, String(value));
  return (
    <Link to={{ search: `?${search}` }} title={family}>
      {children}
    </Link>
  );
}

export function FamilyLabel({ family }: { family: string }): ReactNode {
  return (
    <>
      <BlockOutlined aria-hidden /> <span style={{ fontWeight: 500 }}>{familyParts(family).name}</span>
    </>
  );
}

/** The name of a row that stands for several tasks of one `for_each`. */
export function FamilyName({ count, ...link }: FamilyProps & { count: number }): ReactNode {
  return (
    <>
      <FamilyLink {...link}>
        <FamilyLabel family={link.family} />
      </FamilyLink>{' '}
      <span className="muted nowrap">{useTerms().tasks(count)}</span>
    </>
  );
}

/** Shows the family that a list is narrowed to. Closing it clears the filters in `along` too. */
export function FamilyFilter({ along = [] }: { along?: string[] }): ReactNode {
  const terms = useTerms();
  const url = useUrlFilters();
  const family = url.text('family');
  return (
    family && (
      <Tag
        closable={{ 'aria-label': terms.showAllTasks, closeIcon: <CloseOutlined /> }}
        onClose={() => url.set(Object.fromEntries(['family', 'page', ...along].map((name) => [name, null])))}
      >
        {family}
      </Tag>
    )
  );
}
