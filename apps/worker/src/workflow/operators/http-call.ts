import { Mask } from '@daywheel/connectors/mask';
import { MAX_WORKFLOW_LENGTH } from '@daywheel/core/limits';
import { about, msg, translate } from '@daywheel/core/messages/message';
import { secretNames } from '@daywheel/core/parameters/render';
import { Refusal } from '@daywheel/core/refusal';
import { stringsIn } from '@daywheel/workflow/config';
import { hasBlank } from '@daywheel/workflow/expressions/blanks';
import { parseIfJson } from '@daywheel/workflow/operators/fields';
import { stepsFormatOf } from '@daywheel/workflow/operators/http-call';
import type { OptionsOf } from '@daywheel/workflow/operators/table';
import { unfoldFetched } from '@daywheel/workflow/unfolding/fetched';
import { checkServerIsOwn } from '@daywheel/workflow/unfolding/own-options';
import { REDIRECTS } from '../../http/redirects';
import { runRequest } from '../../http/run-request';
import type { Operator, StepResult, StepRun } from '../step-run';
import { requestOf } from './http';

/** A shorter secret may be an ordinary word of the answer. */
const SHORTEST_SECRET = 8;

/**
 * Runs the steps that a server answers with. They have the project's rights and secrets, as a called file has. So only
 * the pushed files may say which server that is.
 */
export const runHttpCall: Operator = async (run): Promise<StepResult> => {
  const { attempt, step } = run;
  const options = step.options('http_call');
  await checkAddressIsOwn(run, options._command);
  const request = await requestOf(run, { ...options, store_content: false }, options._command);
  const line = `${request.method} ${options._command}`;
  attempt.showCode(line);
  attempt.log.line(line);

  const { status, statusText, text, size, contentType } = await runRequest(attempt, {
    ...request,
    keepsToSite: true,
    keepBytes: MAX_WORKFLOW_LENGTH,
    readBytes: MAX_WORKFLOW_LENGTH,
    readsAs: options.content_type_override || undefined,
  });
  if (options.follow_redirects && REDIRECTS.includes(status))
    throw new Refusal('invalid', msg('fetched_from_elsewhere'));
  if (status >= 300) return { reason: 'error', message: msg('answer_was_failure', { status, statusText }) };
  if (size > MAX_WORKFLOW_LENGTH)
    throw new Refusal('too_large', msg('fetched_too_long', { limit: MAX_WORKFLOW_LENGTH }));
  const format = stepsFormatOf(contentType);
  if (!format) throw new Refusal('invalid', msg('fetched_type_unknown', { type: contentType }));
  if (format === 'json' && typeof parseIfJson(text) === 'string')
    throw new Refusal('invalid', msg('fetched_not_json'));
  await checkHoldsNoSecret(run, options, text);

  // JSON is YAML too, and read so it has lines for the messages.
  const { notes, ...unfolding } = unfoldFetched(text, step.folder, run.read);
  for (const note of notes)
    attempt.log.line(`[daywheel] ${translate(about(`${note.file}:${note.line}`, note.message), 'en')}`);
  return { unfolding };
};

/** Whoever may start a run need not be allowed to push, so a value of theirs chooses no server, and climbs no path. */
async function checkAddressIsOwn({ step }: StepRun, address: string): Promise<void> {
  await checkServerIsOwn(step, '_command');
  const climbs = /^[^?#]*\/\.\.(?![^/?#])/.test(address);
  if (climbs && hasBlank((await step.asWritten()).settings._command))
    throw new Refusal('invalid', msg('fetched_path_climbs'));
  step.given.checkStaysData(stringsIn(step.config).join('\n'), address);
}

/** Steps are stored in clear, and the logs of their own attempts would not know the secret to mask it. */
async function checkHoldsNoSecret(
  run: StepRun,
  options: OptionsOf<'http_call'>,
  answer: string,
): Promise<void> {
  const { _command, headers, query = '', content = '' } = options;
  // A server may well name itself.
  const afterHost = _command.replace(/^(\w+:\/\/)?(\$\{[^}]*\}?|[^/?#])*/, '');
  const texts = stringsIn([afterHost, headers, query, content]);
  const secret = await run.attempt.secrets(...texts);
  const { authorization = '', password = '' } = await run.secretsOf('http');
  const mask = new Mask();
  for (const value of [...secretNames(texts).map(secret), authorization.replace(/^\S+ /, ''), password])
    if (value.length >= SHORTEST_SECRET) mask.add(value);
  if (mask.apply(answer) !== answer) throw new Refusal('invalid', msg('fetched_holds_secret'));
}
