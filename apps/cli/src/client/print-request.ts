import type { RequestDetail, RequestDiff, RequestView } from '@daywheel/core/api/approvals';
import type { ResponseOf } from '@daywheel/core/api/client';
import type { PublishPreview } from '@daywheel/core/api/publish-preview';
import { nameOfState, outcomeOf } from '@daywheel/core/api/request-text';
import { revisionText } from '@daywheel/core/api/review-text';
import { MAX_PAGE_SIZE } from '@daywheel/core/limits';
import { about, msg } from '@daywheel/core/messages/message';
import { say, t } from '../language';
import type { Api } from './connect';
import { printFileDiff } from './file-diffs';
import { print } from './print';
import { printPublishPreview } from './publish-preview';

const DIFFS = 'GET /projects/:project/requests/:requestId/diffs';

interface Params {
  project: string;
  requestId: number;
}

export const authorOf = ({ author, onBehalfOf }: RequestView): string =>
  onBehalfOf ? t('request_author', { author, person: onBehalfOf }) : author;

export const outcomeWithComment = (request: RequestView): string =>
  t('request_outcome', { outcome: outcomeOf(request), comment: request.comment });

export async function* diffsOf(api: Api, params: Params): AsyncGenerator<RequestDiff> {
  for (let after: string | null | undefined; after !== null;) {
    const page: ResponseOf<typeof DIFFS> = await api.call(DIFFS, {
      params,
      query: { after, limit: MAX_PAGE_SIZE },
    });
    yield* page.items;
    after = page.next;
  }
}

export async function printRequest(api: Api, params: Params, request: RequestDetail): Promise<void> {
  const { id, state, title, createdAt, filesNotShown, revision, link } = request;
  print(
    t('request_heading', {
      id,
      state: nameOfState(state),
      title,
      author: authorOf(request),
      time: createdAt,
    }),
  );
  if (revision) print(say(revisionText(revision)));
  if (state !== 'waiting') print(outcomeWithComment(request));
  print(`${link}\n`);
  for await (const { task, ...diff } of diffsOf(api, params)) {
    if (!task) printFileDiff(diff);
    else {
      const heading = say(about(diff.path, msg(`change_${task.change}`)));
      print([heading, ...task.notes, ...diff.patch.split('\n').slice(0, -1)].join('\n    '));
    }
  }
  if (filesNotShown > 0 && state === 'waiting')
    print(`${t('request_files_not_shown', { count: filesNotShown })} ${t('diff_flag_hint')}`);
}

/** The diffs have been printed whole, so this is only what becomes of the instances. */
export function printEffects(preview: PublishPreview): void {
  if (preview.changes.length === 0) return;
  print(`\n${t('request_if_approved')}`);
  const changes = preview.changes.map((change) => ({ ...change, before: null, after: null }));
  printPublishPreview({
    ...preview,
    changes,
    changedFiles: [],
    files: { ...preview.files, items: [], unlisted: [] },
  });
}
