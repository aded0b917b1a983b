import { serialize } from 'node:v8';
import type { RequestKind } from '@daywheel/core/api/approvals';
import type { PublishPreview } from '@daywheel/core/api/publish-preview';
import { idsOf } from '@daywheel/core/ids-of';
import { MAX_WAITING_BYTES, MAX_WAITING_REQUESTS } from '@daywheel/core/limits';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { sumBy } from 'es-toolkit/math/sumBy';
import { type ChangeKind, type Plan, StalePlan } from '../../../runtime/changes/kind';
import type { Snapshot } from '../../../runtime/changes/snapshot';
import { packed } from '../batch-size';
import type { PublishRequest } from '../request';
import { Asking, changesAnything, type Proposal } from './gate';
import { type Review, reviewOf } from './review';
import {
  type Asked,
  closeRequests,
  insertRequest,
  type NewRequest,
  openRequest,
  type RequestBatch,
  storeRequestBatch,
} from './stored-request';

const PART_BYTES = 512 * 1024;
/** A row costs about as much as this many bytes. */
const ROW_BYTES = 1024;

type AnyPublish = Omit<PublishRequest, 'tasks' | 'files'>;

interface Superseding {
  /** The author's earlier requests that this takes the place of. */
  supersedes?: number[];
}

/** Stores a request, or finds the one that has the `id` and makes the same change. */
interface Holding extends Required<Superseding> {
  held: NewRequest | null;
  id: number;
  project: string;
}

interface Waiting {
  id: number;
  bytes: number;
  isSame: boolean;
  isReplaced: boolean;
}

const sourcesOf = ({ request: { files, tasks } }: Proposal): string[] =>
  files ? [...new Set(tasks.flatMap(({ source }) => source ?? []))] : [];

/** An author's request gives way to their later push of the same folder, or to whatever settles all of its tasks. */
function waitingBeside(db: Snapshot, proposal: Proposal): Promise<Waiting[]> {
  const { project, request, digest } = proposal;
  return db.query<Waiting>(
    `SELECT id, bytes, /* not null */ is_own AND digest = $4 AS "isSame",
       /* not null */ is_own AND (summary->>'tasks')::int > 0 AND ($5 OR sources && $6::text[] OR NOT EXISTS (
         SELECT task FROM publish_request_diff WHERE request_id = r.id AND task IS NOT NULL
         EXCEPT SELECT unnest($7::text[]))) AS "isReplaced"
     FROM publish_request r, LATERAL (SELECT author = $2 AND on_behalf_of IS NOT DISTINCT FROM $3 AS is_own) o
     WHERE project_id = $1 AND state = 'waiting' ORDER BY id`,
    [
      project.id,
      request.actor.name,
      request.actor.onBehalfOf,
      digest,
      request.prune ?? false,
      sourcesOf(proposal),
      request.tasks.map(({ name }) => name),
    ],
  );
}

function* batchesOf(asked: Buffer, { diffs }: Review): Generator<RequestBatch> {
  for (let number = 0; number * PART_BYTES < asked.length; number++)
    yield {
      job: 'keep_request',
      number,
      content: asked.subarray(number * PART_BYTES, (number + 1) * PART_BYTES),
    };
  for (const some of packed(diffs, ({ diff }) => ROW_BYTES + diff.length, PART_BYTES))
    yield { job: 'keep_diffs', diffs: some };
}

function kindOf({ kind }: Asked, { repairs, renames }: PublishRequest): RequestKind {
  if (kind === 'push' || kind === 'promote') return kind;
  if (renames?.length) return 'rename';
  return repairs ? 'roll_back' : 'publish';
}

async function planNewRequest(
  snapshot: Snapshot,
  proposal: Proposal,
  asked: Asked,
  staying: Waiting[],
): Promise<{ held: NewRequest; batches: Iterable<RequestBatch> }> {
  const { project, request, digest } = proposal;
  const review = await reviewOf(snapshot, proposal);
  const content = serialize(asked);
  const bytes = content.length + review.bytes;
  if (
    staying.length >= MAX_WAITING_REQUESTS ||
    sumBy(staying, (one) => one.bytes) + bytes > MAX_WAITING_BYTES
  )
    throw new Refusal('conflict', msg('too_many_requests', { count: staying.length }));
  const held = {
    projectId: project.id,
    kind: kindOf(asked, request),
    author: request.actor.name,
    onBehalfOf: request.actor.onBehalfOf ?? null,
    digest,
    summary: { ...review.summary, origin: request.comment },
    sources: sourcesOf(proposal),
    bundles: [
      ...new Set(
        request.tasks.flatMap(({ bundleHash, folderHash }) => [bundleHash ?? [], folderHash ?? []].flat()),
      ),
    ],
    bytes,
  };
  return { held, batches: batchesOf(content, review) };
}

const isHolding = (decision: object): decision is Holding => 'held' in decision;

/** The editor's draft may move on while the request waits, and the author's preview is not the approver's. */
function withoutCircumstances(request: AnyPublish): object {
  const { actor: _actor, draft: _draft, fingerprint: _fingerprint, clearance: _clearance, ...rest } = request;
  return rest;
}

/**
 * Makes a kind of change that publishes store a request instead, where the project requires approval. `pin` gives the
 * request in a form that means the same whenever it is planned.
 */
export function orRequest<
  Request extends AnyPublish,
  Answer extends Untranslated<PublishPreview>,
  Decision extends object,
  Batch,
>(
  kind: ChangeKind<Request, Answer, Decision, Batch>,
  pin?: (snapshot: Snapshot, request: Request) => Promise<Request>,
): ChangeKind<Request, Answer, (Decision & Superseding) | Holding, Batch | RequestBatch> {
  return {
    name: kind.name,

    async plan(
      snapshot,
      given,
    ): Promise<Plan<Answer, (Decision & Superseding) | Holding, Batch | RequestBatch>> {
      if (given.clearance) return kind.plan(snapshot, given);
      const request = (await pin?.(snapshot, given)) ?? given;
      const clearance = new Asking();
      const plan = await kind.plan(snapshot, { ...request, clearance });
      const { proposal } = clearance;
      if (!proposal) return plan;
      const needsApproval = changesAnything(proposal);
      if (request.dryRun) return { ...plan, answer: { ...plan.answer, needsApproval } };

      const waiting = await waitingBeside(snapshot, proposal);
      const same = waiting.find(({ isSame }) => isSame);
      const supersedes = idsOf(waiting.filter((one) => one.isReplaced && one !== same));
      if (!needsApproval) {
        const answer = { ...plan.answer, superseded: supersedes };
        return { ...plan, answer, decision: { ...plan.decision, supersedes } };
      }
      const asked = { kind: kind.name, request: withoutCircumstances(request) };
      const staying = waiting.filter(({ isReplaced }) => !isReplaced);
      const { held = null, batches = [] } = same
        ? {}
        : await planNewRequest(snapshot, proposal, asked, staying);
      return {
        answer: { ...plan.answer, applied: false, needsApproval, superseded: supersedes },
        taskIds: [],
        keys: plan.keys,
        decision: { held, id: same?.id ?? 0, project: proposal.project.name, supersedes },
        batches,
      };
    },

    async commit(tx, decision) {
      if (!isHolding(decision)) {
        await closeRequests(tx, decision.supersedes ?? [], { state: 'superseded' });
        return kind.commit?.(tx, decision);
      }
      if (decision.held) return { ...decision, id: await insertRequest(tx, decision.held) };
      const same = await tx.query("SELECT FROM publish_request WHERE id = $1 AND state = 'waiting'", [
        decision.id,
      ]);
      if (same.length === 0) throw new StalePlan();
      return decision;
    },

    carryOut(tx, batch, change) {
      const { decision } = change;
      return isHolding(decision)
        ? storeRequestBatch(tx, decision.id, batch as RequestBatch)
        : kind.carryOut(tx, batch as Batch, { ...change, decision });
    },

    async finish(tx, decision) {
      if (!isHolding(decision)) return kind.finish?.(tx, decision);
      const { id, project, held, supersedes } = decision;
      if (held) await openRequest(tx, id);
      await closeRequests(tx, supersedes, { state: 'superseded', supersededBy: id });
      return { request: { id, project, isRepeat: !held } } as Partial<Answer>;
    },

    async abandon(tx, change) {
      const { decision } = change;
      if (!isHolding(decision)) await kind.abandon?.(tx, { ...change, decision });
      else await tx.query("DELETE FROM publish_request WHERE id = $1 AND state = 'storing'", [decision.id]);
    },
  };
}
