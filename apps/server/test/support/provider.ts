import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export const CLIENT = { id: 'daywheel', secret: 'the secret of the client, with + and % in it' };

const newKey = () => generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;
const encode = (part: object) => Buffer.from(JSON.stringify(part)).toString('base64url');

const SIGN_IN_PAGE = `<!doctype html><html lang="en"><title>Provider</title><link rel="icon" href="data:,">
  <form><label>Who <input name="who"></label><button>Continue</button></form>`;

export type TestProvider = Awaited<ReturnType<typeof startProvider>>;

/** A real `oidc-provider` on loopback. As `localhost`, it is another site than a Daywheel at `127.0.0.1`. */
export async function startProvider() {
  // It warns of Node 20, and of keeping its state in memory.
  const warnings = jest.spyOn(console, 'warn').mockImplementation(() => {});
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://localhost:${(server.address() as AddressInfo).port}`;
  const key = newKey();
  const { default: Provider } = await import('oidc-provider');
  const state = {
    /** Each subject's claims. */
    people: {} as Record<string, Record<string, unknown>>,
    isDown: false,
    /** Leaves all but the subject out of ID tokens. */
    isThin: false,
    /** Changes the ID tokens that it gives: their claims, or the key that signs them. */
    spoil: undefined as { claims?: object; otherKey?: boolean } | undefined,
    renewals: 0,
  };

  function spoiled(token: string) {
    const [header, body] = token.split('.');
    const claims = JSON.parse(Buffer.from(body, 'base64url').toString());
    const text = `${header}.${encode({ ...claims, ...state.spoil?.claims })}`;
    const signer = { key: state.spoil?.otherKey ? newKey() : key, dsaEncoding: 'ieee-p1363' } as const;
    return `${text}.${sign('sha256', Buffer.from(text), signer).toString('base64url')}`;
  }

  /** Opens it, once Daywheel's address is known. */
  function serve(daywheel: string) {
    const provider = new Provider(issuer, {
      clients: [
        {
          client_id: CLIENT.id,
          client_secret: CLIENT.secret,
          redirect_uris: [`${daywheel}/api/v1/sign-in/callback`],
          grant_types: ['authorization_code', 'refresh_token'],
          id_token_signed_response_alg: 'ES256',
        },
      ],
      jwks: { keys: [key.export({ format: 'jwk' })] },
      cookies: { keys: ['test'] },
      claims: { profile: ['preferred_username'], email: ['email', 'email_verified'], groups: ['groups'] },
      conformIdTokenClaims: false,
      features: { devInteractions: { enabled: false } },
      pkce: { required: () => true },
      issueRefreshToken: () => true,
      rotateRefreshToken: true,
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, RefreshToken: 600, Session: 600 },
      findAccount: (_context, sub) =>
        state.people[sub] && {
          accountId: sub,
          claims: (use) => ({ sub, ...(use === 'id_token' && state.isThin ? {} : state.people[sub]) }),
        },
    });
    provider.use(async (context, next) => {
      await next();
      if (context.oidc?.params?.grant_type === 'refresh_token') state.renewals++;
      const answer = context.body as { id_token?: string } | undefined;
      if (state.spoil && answer?.id_token) answer.id_token = spoiled(answer.id_token);
    });
    warnings.mockRestore();
    const handle = provider.callback();
    server.on('request', (request, response) => void answerTo(request, response));
    async function answerTo(request: IncomingMessage, response: ServerResponse) {
      if (state.isDown) return void request.socket.destroy();
      const { pathname, searchParams } = new URL(request.url!, issuer);
      if (!pathname.startsWith('/interaction/')) return handle(request, response);
      const accountId = searchParams.get('who');
      if (accountId === null) return void response.setHeader('content-type', 'text/html').end(SIGN_IN_PAGE);
      if (!state.people[accountId])
        return provider.interactionFinished(request, response, { error: 'access_denied' });
      const grant = new provider.Grant({ accountId, clientId: CLIENT.id });
      grant.addOIDCScope('openid profile email groups');
      const result = { login: { accountId }, consent: { grantId: await grant.save() } };
      return provider.interactionFinished(request, response, result);
    }
  }

  function close() {
    server.close();
    server.closeAllConnections();
  }
  return Object.assign(state, { issuer, serve, close });
}
