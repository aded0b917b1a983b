import { hostname, networkInterfaces } from 'node:os';
import { proxyFor } from '../src/http/proxy';

const hostFor = (url: string, env: NodeJS.ProcessEnv) => proxyFor(new URL(url), env)?.host ?? null;

test('each scheme has its variable, lower case wins, and an empty one counts as unset', () => {
  const env = { http_proxy: 'a:1', HTTP_PROXY: 'b:2', https_proxy: '', HTTPS_PROXY: ' http://c:3/ ' };
  expect([hostFor('http://x.test', env), hostFor('https://x.test', env)]).toEqual(['a:1', 'c:3']);
  expect(hostFor('https://x.test', { HTTP_PROXY: 'b:2' })).toBe('b:2');
  expect(hostFor('http://x.test', { HTTPS_PROXY: 'c:3' })).toBeNull();
});

test.each([
  ['*', 'http://a.test', 'http://localhost', null],
  ['corp.test', 'http://corp.test', 'http://a.b.CORP.test.', 'http://notcorp.test'],
  ['other, .Corp.test', 'http://corp.test', 'https://a.corp.test', 'http://corp.test.x'],
  ['*.corp.test:443', 'https://a.corp.test', 'http://a.corp.test:443', 'http://a.corp.test'],
  ['192.0.2.0/25,bad/99', 'http://192.0.2.100', 'http://192.0.2.101:81', 'http://192.0.2.200'],
  [
    '2001:db8::/48 [2001:db8:1::1]:81',
    'http://[2001:db8::5]',
    'http://[2001:db8:1::1]:81',
    'http://[2001:db8:1::1]',
  ],
])('NO_PROXY=%s exempts %s and %s, and not %s', (NO_PROXY, first, second, other) => {
  const env = { HTTP_PROXY: 'p:1', NO_PROXY };
  expect([hostFor(first, env), hostFor(second, env), other && hostFor(other, env)]).toEqual([
    null,
    null,
    other && 'p:1',
  ]);
});

test('this machine is reached directly, under each of its names and addresses', () => {
  const own = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .map(({ address, family }) => (family === 'IPv6' ? `[${address}]` : address));
  const hosts = ['localhost', '127.0.0.2', '[::1]', hostname(), ...own];
  expect(hosts.filter((host) => hostFor(`http://${host}:7700`, { HTTP_PROXY: 'p:1' }))).toEqual([]);
});

test('a proxy that cannot be used is named by its variable, and its password is not shown', () => {
  expect(() => hostFor('http://x.test', { HTTP_PROXY: 'ftp://ann:hunter2@p' })).toThrow(
    /^HTTP_PROXY must be an address such as http:\/\/proxy.example.com:3128.$/,
  );
});
