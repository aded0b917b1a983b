import type { RequestDetail, RequestDiff } from '@daywheel/core/api/approvals';
import { outcomeOf } from '@daywheel/core/api/request-text';
import { revisionText } from '@daywheel/core/api/review-text';
import { includesRole } from '@daywheel/core/actor';
import { msg } from '@daywheel/core/messages/message';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Alert, Button, Descriptions, Flex } from 'antd';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { call, useApiQuery } from '../../api/hooks';
import { useSay } from '../../i18n/say';
import { useTerms } from '../../i18n/terms';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { FailureAlert } from '../../ui/failure-alert';
import { Loaded, Loading } from '../../ui/loaded';
import { PageHeader } from '../../ui/page-header';
import { Panel } from '../../ui/panel';
import { Time } from '../../ui/time';
import { useMessages } from './messages';
import { PublishEffects } from './publish-effects';
import { RequestActions } from './request-actions';
import { DiffOfRequest } from './request-diff';
import { Author, RequestStateTag } from './request-facts';

const DIFFS = 'GET /projects/:project/requests/:requestId/diffs';
const DIFFS_AT_ONCE = 200;
const OPEN_AT_FIRST = 50;

export function RequestPage(): ReactNode {
  const params = { project: useProject().name, requestId: Number(useParams().requestId) };
  const query = useApiQuery('GET /projects/:project/requests/:requestId', { params });
  return <Loaded query={query}>{(request) => <Request key={request.id} request={request} />}</Loaded>;
}

function Request({ request }: { request: RequestDetail }): ReactNode {
  const t = useMessages();
  const say = useSay();
  const terms = useTerms();
  const { name: project, role } = useProject();
  const { id, state, kind, tasks, files, filesNotShown, revision } = request;
  const params = { project, requestId: id };
  const diffs = useInfiniteQuery({
    queryKey: [DIFFS, params],
    queryFn: ({ pageParam, signal }) =>
      call(DIFFS, { params, query: { after: pageParam || undefined, limit: DIFFS_AT_ONCE }, signal }),
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
  });
  const shown: RequestDiff[] = diffs.data?.pages.flatMap(({ items }) => items) ?? [];
  const isPreviewed = state === 'waiting' && includesRole(role, 'developer');
  // Planning is too costly to repeat at every event. The dialog previews it afresh.
  const preview = useApiQuery(
    'POST /projects/:project/requests/:requestId/approve',
    { params, body: { dryRun: true } },
    { enabled: isPreviewed, live: false, once: true },
  );
  const size = kind === 'switch_off' ? t.switchOffChange : tasks > 0 ? t.sizeOf(tasks, files) : request.title;
  const isAllShown = diffs.isSuccess && !diffs.hasNextPage;
  return (
    <>
      <PageHeader
        title={t.requestNumber(id)}
        parent={{ label: t.title, to: paths.section(project, 'requests') }}
        tags={<RequestStateTag state={state} />}
        description={request.title}
        actions={
          state === 'waiting' && <RequestActions request={request} unread={isAllShown ? null : t.readAll} />
        }
      />
      {state !== 'waiting' && <Outcome request={request} />}
      {isPreviewed && <FailureAlert error={preview.error} />}
      <Panel title={t.changes}>
        <Flex vertical gap={12}>
          <Descriptions
            size="small"
            colon={false}
            layout="vertical"
            column={{ xs: 1, sm: 2, md: 4, lg: 4, xl: 4, xxl: 4 }}
            items={[
              { label: t.author, children: <Author request={request} /> },
              { label: t.askedAt, children: <Time value={request.createdAt} /> },
              { label: t.size, children: size },
              ...(revision ? [{ label: terms.field.revision, children: say(revisionText(revision)) }] : []),
            ]}
          />
          {filesNotShown > 0 && state === 'waiting' && (
            <Alert
              type="warning"
              showIcon
              title={say(msg('request_files_not_shown', { count: filesNotShown }))}
            />
          )}
          {diffs.isPending && <Loading />}
          {shown.map((diff, at) => (
            <DiffOfRequest key={at} isOpenAtFirst={at < OPEN_AT_FIRST} {...{ params, diff }} />
          ))}
          {isAllShown && shown.length < tasks && <span className="muted">{t.diffsGone}</span>}
          <FailureAlert error={diffs.error} />
          {diffs.hasNextPage && (
            <Button loading={diffs.isFetchingNextPage} onClick={() => void diffs.fetchNextPage()}>
              {t.showMore(tasks + files - shown.length)}
            </Button>
          )}
        </Flex>
      </Panel>
      {isPreviewed && preview.data && kind !== 'switch_off' && (
        <Panel title={t.ifApproved}>
          <PublishEffects preview={preview.data} />
        </Panel>
      )}
    </>
  );
}

function Outcome({ request }: { request: RequestDetail }): ReactNode {
  const t = useMessages();
  const say = useSay();
  const project = useProject().name;
  const { state, supersededBy: later, closedAt, comment } = request;
  return (
    <Alert
      showIcon
      type={state === 'approved' ? 'success' : state === 'rejected' ? 'error' : 'info'}
      title={
        <>
          {say(outcomeOf(request))} <Time value={closedAt} />
        </>
      }
      description={
        comment && <span style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{comment}</span>
      }
      action={later && <Link to={paths.request(project, later)}>{t.open}</Link>}
    />
  );
}
