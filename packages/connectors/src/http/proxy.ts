import { BlockList, isIP } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';

// Not undici's own reading of these variables: that sends this machine's addresses to the proxy, knows no networks
// in NO_PROXY, and would have to be loaded by every command.

const THIS_MACHINE = ['localhost', '127.0.0.0/8', '::1', '0.0.0.0', '::'];

/** The proxy that the environment names for an address, or null if it is reached directly. */
export function proxyFor(target: URL, env: NodeJS.ProcessEnv = process.env): URL | null {
  const isSecure = target.protocol === 'https:';
  const names = [...(isSecure ? ['https_proxy', 'HTTPS_PROXY'] : []), 'http_proxy', 'HTTP_PROXY'];
  const name = names.find((it) => env[it]?.trim());
  if (!name) return null;

  const host = target.hostname.replace(/^\[|[\].]$/g, '');
  const port = target.port || (isSecure ? '443' : '80');
  const exempt = (env.no_proxy || env.NO_PROXY || '').toLowerCase().split(/[\s,]+/);
  if (isThisMachine(host) || exempt.some((entry) => covers(entry, host, port))) return null;

  const address = env[name]!.trim();
  const proxy = URL.parse(address.includes('://') ? address : `http://${address}`);
  if (proxy && /^https?:$/.test(proxy.protocol)) return proxy;
  // The value may hold a password, so it is not quoted.
  throw new Refusal('invalid', msg('invalid_proxy', { variable: name }));
}

function isThisMachine(host: string): boolean {
  if (host === hostname().toLowerCase() || THIS_MACHINE.some((entry) => covers(entry, host))) return true;
  return Object.values(networkInterfaces()).some((own) => own?.some(({ address }) => address === host));
}

/** An entry is `*`, a domain with all below it, an address or a network. It may end in a port. */
function covers(entry: string, host: string, port?: string): boolean {
  if (entry === '*') return true;
  const [, place = entry, ownPort] =
    /^\[(.+)\](?::(\d+))?$/.exec(entry) ?? /^([^:]+):(\d+)$/.exec(entry) ?? [];
  if (ownPort && ownPort !== port) return false;
  if (isIP(host)) return isInNetwork(host, place);
  const domain = place.replace(/^\*?\.|\.$/g, '');
  return host === domain || host.endsWith(`.${domain}`);
}

function isInNetwork(host: string, network: string): boolean {
  const [address = '', bits] = network.split('/');
  const [family, allBits] = isIP(host) === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  const prefix = bits === undefined ? allBits : Number.parseInt(bits, 10);
  if (isIP(address) !== isIP(host) || !(prefix >= 0 && prefix <= allBits)) return false;
  const list = new BlockList();
  list.addSubnet(address, prefix, family);
  return list.check(host, family);
}
