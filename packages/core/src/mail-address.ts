import { msg } from './messages/message';
import { Refusal } from './refusal';

export interface MailAddress {
  name: string;
  address: string;
}

/** Reads `ops@example.com` or `Operations <ops@example.com>`, and gives null for anything else. */
export function parseAddress(text: string): MailAddress | null {
  const [, name = '', address = text] = /^([^<>\p{Cc}]*)<([^<>]*)>$/u.exec(text) ?? [];
  if (!/^[^\s\p{Cc}@<>,;]+@[\p{L}\p{N}][\p{L}\p{N}.-]*$/u.test(address)) return null;
  return { name: name.trim().replace(/^"(.*)"$/, '$1'), address };
}

/** Reads addresses as people paste them, with commas or semicolons between. A name that has one needs quotes. */
export function addressesIn(text: string): MailAddress[] {
  const entries = (text.match(/(?:"[^"]*"|[^,;，；])+/g) ?? []).map((entry) => entry.trim()).filter(Boolean);
  return entries.map((entry) => {
    const address = parseAddress(entry);
    // An address in the name is a recipient whose comma was forgotten, and who would get nothing.
    if (address && (entry.startsWith('"') || !address.name.includes('@') || address.name === address.address))
      return address;
    throw new Refusal('invalid', msg('not_mail_address', { text: entry }));
  });
}
