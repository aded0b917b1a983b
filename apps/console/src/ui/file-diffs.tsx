import type { FileDiff, FileDiffs as Diffs } from '@daywheel/core/api/file-diffs';
import { fileChangeText, omissionText } from '@daywheel/core/api/review-text';
import { msg } from '@daywheel/core/messages/message';
import { visibleLine } from '@daywheel/core/visible-text';
import { useMutation } from '@tanstack/react-query';
import { Alert, Button, Flex, Select } from 'antd';
import { type ReactNode, useState } from 'react';
import { useDescribeError } from '../api/errors';
import { useSay } from '../i18n/say';
import styles from './file-diffs.module.css';

const OPEN_AT_FIRST = 5;
/** A browser takes seconds to lay out more. */
const LINES_DRAWN = 5000;
const CHARACTERS_DRAWN = 500_000;
const LINE_STYLES: Record<string, string | undefined> = {
  '+': styles.added,
  '-': styles.removed,
  '@': styles.hunk,
};

interface FileDiffsProps {
  diffs: Diffs;
  /** Asks for all of one file's changes. */
  loadWhole: (path: string) => Promise<Diffs>;
}

/** The changes inside files. Give it `diffs.digest` as its key, so that it forgets what it loaded for other changes. */
export function FileDiffs({ diffs, loadWhole }: FileDiffsProps): ReactNode {
  const say = useSay();
  const describe = useDescribeError();
  const [whole, setWhole] = useState(new Map<string, FileDiff[]>());
  const load = useMutation({
    mutationFn: (path: string) => loadWhole(path),
    onSuccess: ({ items }, path) => setWhole((loaded) => new Map(loaded).set(path, items)),
  });
  if (diffs.total === 0) return null;
  const paths = new Set([...diffs.items.map(({ path }) => path), ...whole.keys()]);
  const unlisted = diffs.unlisted.filter((path) => !whole.has(path));
  return (
    <Flex vertical gap={8}>
      {[...paths].flatMap((path, at) =>
        (whole.get(path) ?? diffs.items.filter((diff) => diff.path === path)).map((diff, n) => (
          <File
            key={`${n} ${path}`}
            diff={diff}
            isOpenAtFirst={at < OPEN_AT_FIRST || whole.has(path)}
            isLoading={load.isPending && load.variables === path}
            onLoad={() => load.mutate(path)}
          />
        )),
      )}
      {unlisted.length > 0 && (
        <Flex gap={8} align="center" wrap>
          <span className="muted">{say(msg('diff_unlisted', { count: unlisted.length }))}</span>
          <Select<string>
            showSearch
            style={{ flex: 1, minWidth: 240 }}
            aria-label={say(msg('diff_choose_file'))}
            placeholder={say(msg('diff_choose_file'))}
            value={null}
            loading={load.isPending}
            options={unlisted.map((value) => ({ value, label: visibleLine(value) }))}
            onChange={(path) => load.mutate(path)}
          />
        </Flex>
      )}
      {load.error && <Alert type="error" showIcon title={describe(load.error)} />}
    </Flex>
  );
}

function download({ path, patch }: FileDiff): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([patch], { type: 'text/plain' }));
  link.download = `${path.split('/').at(-1)}.diff`;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function File(props: {
  diff: FileDiff;
  /** In place of how the file changes. */
  summary?: string;

  isOpenAtFirst: boolean;
  isLoading: boolean;
  onLoad: () => void;
}): ReactNode {
  const { diff, isOpenAtFirst, isLoading, onLoad } = props;
  const say = useSay();
  const [isOpen, setOpen] = useState(isOpenAtFirst);
  const lines = isOpen && diff.patch ? diff.patch.slice(0, -1).slice(0, CHARACTERS_DRAWN).split('\n') : [];
  const isLong = lines.length > LINES_DRAWN || diff.patch.length > CHARACTERS_DRAWN;
  const omission = omissionText(diff) ?? (isLong ? msg('diff_cut_short') : undefined);
  return (
    <details
      className={styles.file}
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <code>{visibleLine(diff.path)}</code>{' '}
        <span className="muted">{props.summary ?? say(fileChangeText(diff))}</span>
      </summary>
      {lines.length > 0 && (
        // It scrolls, so the keyboard must reach it.
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
        <pre tabIndex={0}>
          {lines.slice(0, LINES_DRAWN).map((line, at) => (
            <div key={at} className={LINE_STYLES[line.charAt(0)]}>
              {line}
            </div>
          ))}
        </pre>
      )}
      {omission && (
        <Flex gap={8} align="center" wrap className={styles.omission}>
          <span className="muted">{say(omission)}</span>
          <Button size="small" loading={isLoading} onClick={diff.omitted ? onLoad : () => download(diff)}>
            {say(msg(diff.omitted ? 'diff_show_whole' : 'diff_download'))}
          </Button>
        </Flex>
      )}
    </details>
  );
}
