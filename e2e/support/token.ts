/** Signs in as `admin` or another user, and makes an API token. */
export async function createToken(url: string, password: string, name = 'admin'): Promise<string> {
  const post = (path: string, body: object, headers = {}) =>
    fetch(`${url}/api/v1/${path}`, {
      method: 'POST',
      body: JSON.stringify(body),
      headers: { ...headers, 'content-type': 'application/json' },
    });
  const session = await post('session', { name, password });
  const cookie = session.headers.get('set-cookie')!.split(';')[0];
  return (await (await post('tokens', { name: 'test' }, { cookie })).json()).token;
}
