import escapeRegExp from 'escape-string-regexp';
import { memo, type ReactNode } from 'react';
import styles from './log-viewer.module.css';
import { readable } from './log-window';

const ERROR_LINE = /^(.*(?:\b(?:ERROR|FATAL|Traceback)\b|(?:[Ee]rror|[Ff]atal|Exception):).*)$/m;

/** `split` with one group puts the matches at the odd places. */
function markMatches(text: string, search: string): ReactNode {
  if (!search) return text;
  return text
    .split(new RegExp(`(${escapeRegExp(search)})`, 'i'))
    .map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece));
}

/** Lines of a log, with errors and the search's matches picked out. */
export const LogText = memo(function LogText({ text, search }: { text: string; search: string }): ReactNode {
  return readable(text)
    .split(ERROR_LINE)
    .map((piece, index) => (
      <span key={index} className={index % 2 === 1 ? styles.error : undefined}>
        {markMatches(piece, search)}
      </span>
    ));
});
