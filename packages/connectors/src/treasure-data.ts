/** A project's connection of this name wins over its secrets `td.apikey` and `td.endpoint`. */
export const TD_CONNECTION = 'td';

export interface TreasureDataServer {
  endpoint: string;
  password: string;
}

/** From secrets or an option as people write them: a key may end in a line break, and an address may lack its scheme. */
export function serverWithKey(apikey: string, endpoint: string): TreasureDataServer {
  const address = endpoint.trim();
  return { endpoint: address.includes('://') ? address : `https://${address}`, password: apikey.trim() };
}
