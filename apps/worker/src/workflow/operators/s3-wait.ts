import { createHash } from 'node:crypto';
import { type ObjectHeaders, S3Folder, type S3Options, S3Refusal } from '@daywheel/connectors/s3';
import { messageOfError } from '@daywheel/core/error-cause';
import { type Message, msg, sentences, verbatim } from '@daywheel/core/messages/message';
import { KnownError, Refusal } from '@daywheel/core/refusal';
import { MINUTE, parseDuration, SECOND } from '@daywheel/core/time/duration';
import type { Config } from '@daywheel/workflow/config';
import { parseOptions } from '@daywheel/workflow/operators/options';
import { s3PartsSchema, splitS3Path } from '@daywheel/workflow/operators/s3-wait';
import type { OptionsOf } from '@daywheel/workflow/operators/table';
import { outsideData } from '@daywheel/workflow/unfolding/outside-data';
import { checkServerIsOwn } from '@daywheel/workflow/unfolding/own-options';
import { mayPass } from '../../http/send-with-retries';
import { type AwsSecrets, s3Secret } from '../aws-secrets';
import type { Operator, StepResult, StepRun } from '../step-run';

type Options = OptionsOf<'s3_wait'>;

const FIRST_PAUSE = 5 * SECOND;
const LONGEST_PAUSE = 5 * MINUTE;
const AMAZON_REGION = /(?:^|\.)s3[.-](?:dualstack\.)?([a-z]{2}(?:-[a-z]+)+-\d+)\./;

/** Looks for an object once. While it is not there, or the store is in trouble, the step waits without a slot. */
export const runS3Wait: Operator = async (run): Promise<StepResult> => {
  const { attempt, step, earlierLooks } = run;
  const options = step.options('s3_wait');
  const { _command: path, version_id: versionId, timeout } = options;
  const { bucket, key } =
    path === undefined
      ? parseOptions(s3PartsSchema, { bucket: options.bucket ?? null, key: options.key ?? null })
      : splitS3Path(path);
  const object = `s3://${bucket}/${key}`;
  attempt.showCode(object);
  const secrets = await run.secretsOf('aws');
  const store = await storeOf(run, bucket, options, secrets);
  const request = { versionId, headers: encryptionHeaders(secrets), signal: attempt.signal };

  let trouble: Message | undefined;
  try {
    const headers = await head(store, key, request);
    attempt.log.line(headers ? `Found ${object}.` : `${object} is not there.`);
    if (headers) return { stored: { s3: { last_object: outsideData(describeObject(headers)) } } };
  } catch (error) {
    if (attempt.signal.aborted || !(error instanceof KnownError) || error instanceof Refusal) throw error;
    if (error instanceof S3Refusal && !mayPass(error.status))
      return {
        reason: 'error',
        message: sentences(error.detail, error.status === 403 ? msg('s3_head_forbidden') : null),
      };
    trouble = messageOfError(error);
  }

  const left = timeout === undefined ? Infinity : parseDuration(timeout) - earlierLooks.waited;
  if (left > 0) {
    const what = trouble ? msg('awaited_despite', { what: object, trouble }) : verbatim(object);
    return run.notYet(what, Math.min(FIRST_PAUSE * 2 ** earlierLooks.count, LONGEST_PAUSE, left));
  }
  // After a look that failed, nobody knows that the object is missing.
  if (options.continue_on_timeout && !trouble) return { stored: { s3: { last_object: null } } };
  return {
    reason: 'error',
    message: sentences(msg('s3_wait_timed_out', { object, timeout: timeout! }), trouble),
  };
};

/** Everything comes from the project. The worker's own AWS settings are never looked at. */
async function storeOf(
  run: StepRun,
  bucket: string,
  options: Options,
  secrets: AwsSecrets,
): Promise<S3Options> {
  const secret = (name: string): string | undefined => s3Secret(secrets, name);
  const [accessKeyId, secretAccessKey] = [secret('access_key_id'), secret('secret_access_key')];
  if (!accessKeyId || !secretAccessKey) throw new Refusal('invalid', msg('s3_needs_keys'));
  const written = secrets['s3.endpoint'] ?? options.endpoint;
  if (written !== undefined && !secrets['s3.endpoint']) await checkServerIsOwn(run.step, 'endpoint');
  const endpoint = written === undefined ? undefined : endpointOf(written);
  const region =
    AMAZON_REGION.exec(endpoint?.hostname ?? '')?.[1] ?? secret('region') ?? options.region ?? 'us-east-1';
  // It becomes a part of the host's name.
  if (!/^[\w-]+$/.test(region)) throw new Refusal('invalid', msg('s3_region_invalid'));
  return {
    bucket,
    prefix: '',
    region,
    endpoint: endpoint?.href,
    isPathStyle: options.path_style_access,
    credentials: { accessKeyId, secretAccessKey },
  };
}

function endpointOf(written: string): URL {
  const url = URL.parse(written.includes('://') ? written : `https://${written}`);
  if (url && /^https?:$/.test(url.protocol) && url.search + url.hash === '') return url;
  throw new Refusal('invalid', msg('s3_endpoint_invalid'));
}

/** For an object that is encrypted with the customer's key (SSE-C). */
function encryptionHeaders(secrets: AwsSecrets): Record<string, string> {
  const key = secrets['s3.sse_c_key'];
  if (key === undefined) return {};
  const prefix = 'x-amz-server-side-encryption-customer';
  return {
    [`${prefix}-algorithm`]: secrets['s3.sse_c_key_algorithm'] ?? 'AES256',
    [`${prefix}-key`]: key,
    [`${prefix}-key-md5`]:
      secrets['s3.sse_c_key_md5'] ?? createHash('md5').update(key, 'base64').digest('base64'),
  };
}

/** Like Amazon's own clients, it asks once more if the store says that the bucket is in another region. */
async function head(
  store: S3Options,
  ...request: Parameters<S3Folder['head']>
): Promise<ObjectHeaders | null> {
  const ask = (region: string): Promise<ObjectHeaders | null> => {
    const folder = new S3Folder({ ...store, region });
    return folder.head(...request).finally(() => folder.close());
  };
  return ask(store.region).catch((error: unknown) => {
    if (error instanceof S3Refusal && error.region && error.region !== store.region) return ask(error.region);
    throw error;
  });
}

const USER_PREFIX = 'x-amz-meta-';
const ABOUT_THE_ANSWER = [
  'connection',
  'date',
  'keep-alive',
  'server',
  'x-amz-cf-id',
  'x-amz-id-2',
  'x-amz-request-id',
];

/** With the names and types that Amazon's Java client gives Digdag. */
function describeObject(headers: ObjectHeaders): Config {
  const [metadata, own] = [new Map<string, string | number>(), new Map<string, string>()];
  for (const [name, value] of Object.entries(headers)) {
    if (name.startsWith(USER_PREFIX)) own.set(name.slice(USER_PREFIX.length), value);
    else if (name === 'etag') metadata.set('ETag', value.replace(/^"|"$/g, ''));
    else if (name === 'content-length') metadata.set('Content-Length', Number(value));
    else if (name === 'last-modified') metadata.set('Last-Modified', Date.parse(value) || value);
    else if (!ABOUT_THE_ANSWER.includes(name))
      metadata.set(
        name.startsWith('x-') ? name : name.replace(/\b[a-z]/g, (first) => first.toUpperCase()),
        value,
      );
  }
  return { metadata: Object.fromEntries(metadata), user_metadata: Object.fromEntries(own) };
}
