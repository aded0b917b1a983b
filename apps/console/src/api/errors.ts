import { useTerms } from '../i18n/terms';

export function useDescribeError(): (error: Error) => string {
  const terms = useTerms();
  // This is how fetch says that there was no answer at all.
  return (error) => (error instanceof TypeError ? terms.unreachable : error.message);
}
