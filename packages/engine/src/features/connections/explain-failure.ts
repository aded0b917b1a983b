import { type Message, msg, translate } from '@daywheel/core/messages/message';

/** Errors are matched by their text, because drivers replace the codes of the errors that they pass on. */
const EXPLANATIONS: [RegExp, Message][] = [
  [/wrong version number|packet length too long|record layer failure/, msg('tls_not_on_port')],
  [/TLS failed/, msg('tls_not_agreed')],
  [/certificate has expired|certificate is not yet valid/, msg('certificate_expired')],
  [/does not match certificate/, msg('certificate_other_name')],
  [/self.signed certificate|unable to (verify|get) .*certificate/, msg('certificate_untrusted')],
  [/Greeting never received/, msg('no_greeting')],
  [/ECONNREFUSED/, msg('nothing_listening')],
  [/ENOTFOUND|EAI_AGAIN/, msg('host_not_found')],
];

/** Says in plain words why a server could not be reached, where the cause is a well-known one. */
export function explainFailure(cause: Message): Message {
  const text = translate(cause, 'en');
  const explanation = EXPLANATIONS.find(([pattern]) => pattern.test(text))?.[1];
  return explanation ? msg('with_cause', { explanation, cause }) : cause;
}
