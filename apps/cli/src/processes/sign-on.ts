import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { SignOnSettings } from '@daywheel/server/settings';
import { required } from '../setting';
import { settings } from '../settings';

/** It asks the provider nothing, so one that is down does not hold up the start. */
export function signOnSettings(publicUrl: string | undefined): SignOnSettings | undefined {
  const issuer = settings.oidcIssuer.read();
  const isOnlyWay = settings.passwords.read() === 'off';
  if (!issuer && isOnlyWay) throw new Refusal('invalid', msg('passwords_off_needs_provider'));
  if (!issuer) return undefined;
  const advice = msg('needed_for_sign_on');
  return {
    issuer: issuer.href,
    clientId: required(settings.oidcClientId, advice),
    clientSecret: settings.oidcClientSecret.read(),
    name: settings.oidcName.read() ?? issuer.hostname,
    publicUrl: publicUrl ?? required(settings.publicUrl, advice),
    groupsClaim: settings.oidcGroupsClaim.read(),
    parameters: settings.oidcParameters.read() ?? {},
    trustFor: settings.oidcTrustFor.read(),
    isOnlyWay,
  };
}
