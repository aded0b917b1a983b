import { msg } from '@daywheel/core/messages/message';
import { t } from '../language';
import { givenRedis } from '../launcher/stores';
import { required } from '../setting';
import { settings } from '../settings';
import { freeAddress } from './address';
import { announce, describeQueue } from './announce';
import { connectEngine } from './engine';
import { runUntilStopped } from './lifetime';

export function runServer(flags: { restored?: boolean }): Promise<void> {
  return runUntilStopped(async (lifetime) => {
    const address = await freeAddress(flags);
    const urls = {
      databaseUrl: required(settings.databaseUrl, msg('one_machine_hint')),
      redisUrl: givenRedis(settings.redisUrl.read()),
    };
    const secretKey = required(settings.secretKey, msg('secret_key_hint'));
    const host = { secretKey, flags, lifetime, engine: await connectEngine(urls, flags, lifetime) };
    const { serve, howToSignIn } = await import('./server');
    const server = await serve(host, address, { isRestored: flags.restored });
    announce(t('server_ready', { queue: describeQueue(urls) }), {
      Console: server.url,
      'Sign in': howToSignIn(server),
    });
  });
}
