import { hostname } from 'node:os';
import { buffer } from 'node:stream/consumers';
import type { MailServer } from '@daywheel/connectors/mail/send';
import { formatByteSize } from '@daywheel/core/byte-size';
import { MAX_ATTACHED_BYTES } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { OptionsOf } from '@daywheel/workflow/operators/table';
import { pathInProject } from '@daywheel/workflow/paths';
import { isTrue } from '@daywheel/workflow/step';
import { checkServerIsOwn } from '@daywheel/workflow/unfolding/own-options';
import { deliverMail, showMail } from '../../runners/mail';
import { downloadsOf, piecesOf } from '../downloads/stored-files';
import type { Operator, StepRun } from '../step-run';

type Options = OptionsOf<'mail'>;

export const runMail: Operator = async (run) => {
  const options = run.step.options('mail');
  const { from, to, cc, bcc, subject, html } = options;
  const body = await run.text(options._command, options.body);
  showMail(run.attempt, { subject, body });
  const downloads = downloadsOf(run.step);
  const attachments = [];
  let room = MAX_ATTACHED_BYTES;
  for (const { path: name, filename, content_type: contentType } of options.attach_files) {
    const path = pathInProject(run.step.folder, name);
    const file = downloads.get(path);
    if (file && (room -= file.size) < 0)
      throw new Refusal(
        'too_large',
        msg('downloads_too_large_for_mail', { limit: formatByteSize(MAX_ATTACHED_BYTES) }),
      );
    const content = file && (await buffer(piecesOf(run.attempt, path, file)));
    attachments.push({ path, filename, contentType, content });
  }
  const mail = { from, to, cc, bcc, subject, body, html, attachments };
  await deliverMail(run.attempt, await serverFor(run, options), mail);
  return {};
};

async function serverFor(run: StepRun, options: Options): Promise<MailServer> {
  const secrets = await run.secretsOf('mail');
  const host = secrets.host ?? options.host;
  if (host === undefined) return run.attempt.connection(await connectionName(run), ['smtp']);
  if (secrets.password)
    await checkServerIsOwn(run.step, ...['host', 'port', 'ssl', 'tls'].filter((key) => !(key in secrets)));
  const port = secrets.port === undefined ? options.port : Number(secrets.port);
  const user = secrets.username ?? options.username;
  const from = secrets.from ?? `daywheel@${hostname()}`;
  const server = { type: 'smtp', host, port, user, from, password: secrets.password ?? '' } as const;
  if (isTrue(secrets.ssl ?? options.ssl)) return { ...server, tls: 'implicit' };
  if (!isTrue(secrets.tls ?? options.tls ?? true)) return { ...server, tls: 'off' };
  // Digdag uses TLS if the server offers it. With a password, TLS is required.
  return { ...server, tls: user ? 'starttls' : 'if_offered' };
}

async function connectionName(run: StepRun): Promise<string> {
  const servers = (await run.credentials('connection')).filter(({ type }) => type === 'smtp');
  return servers.length === 1 ? servers[0]!.name : 'mail';
}
