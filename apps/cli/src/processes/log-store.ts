import type { S3Folder } from '@daywheel/connectors/s3';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Flags } from '../setting';
import { settings } from '../settings';

const DEFAULT_REGION = 'us-east-1';

/** Makes no request, so a store that is down does not keep the server from starting. */
export async function openLogStore(flags: Flags): Promise<S3Folder | undefined> {
  const place = settings.logStore.read(flags);
  if (!place) return undefined;
  const [accessKeyId, secretAccessKey] = [settings.awsKeyId.read(), settings.awsSecretKey.read()];
  if (!accessKeyId || !secretAccessKey) throw new Refusal('invalid', msg('log_store_needs_keys'));
  const pathStyle = settings.awsPathStyle.read();
  const { S3Folder } = await import('@daywheel/connectors/s3');
  return new S3Folder({
    ...place,
    region: settings.awsRegion.read() ?? settings.awsDefaultRegion.read() ?? DEFAULT_REGION,
    endpoint: settings.awsS3Endpoint.read() ?? settings.awsEndpoint.read(),
    isPathStyle: pathStyle && pathStyle === 'true',
    credentials: { accessKeyId, secretAccessKey, sessionToken: settings.awsSessionToken.read() },
  });
}
