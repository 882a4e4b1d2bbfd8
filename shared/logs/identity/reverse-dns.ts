import type { Resolver } from 'node:dns/promises';
import ipaddr from 'ipaddr.js';
import type { Address } from '../../googlebot/identity/addresses.ts';
import { dnsRecordsOf } from '../../net/dns.ts';

/** The owner of an address chooses its names, and could choose thousands. */
const MAX_NAMES = 10;

function reverseName(address: Address): string {
  const bytes = address.toByteArray().reverse();
  if (address.kind() === 'ipv4') return `${bytes.join('.')}.in-addr.arpa`;
  return `${bytes.map((byte) => `${(byte & 15).toString(16)}.${(byte >> 4).toString(16)}`).join('.')}.ip6.arpa`;
}

export interface NameCheck {
  /** Null without a definite answer. */
  readonly isConfirmed: boolean | null;
  readonly reason: string;
  readonly hostname: string | null;
}

const checked = (isConfirmed: boolean | null, reason: string, hostname: string | null = null): NameCheck => ({
  isConfirmed,
  reason,
  hostname,
});

/** Google's documented check, and that of others: the address has one of their names, and that name has the address. */
export async function askDns(
  resolver: Resolver,
  address: Address,
  fits: (name: string) => boolean,
): Promise<NameCheck> {
  // Resolver.reverse() would report a failing server as a missing name.
  const pointers = await dnsRecordsOf(resolver.resolvePtr(reverseName(address)));
  if (typeof pointers === 'string') return checked(null, `The reverse lookup failed (${pointers})`);

  const names = pointers.map((name) => name.toLowerCase().replace(/\.$/, ''));
  const reason = names[0] ? 'The name is not that of a Google crawler' : 'The address has no reverse DNS name';
  let answer = checked(false, reason, names[0]);
  for (const name of names.slice(0, MAX_NAMES).filter(fits)) {
    const found = await dnsRecordsOf(address.kind() === 'ipv4' ? resolver.resolve4(name) : resolver.resolve6(name));
    if (typeof found === 'string') answer = checked(null, `The forward lookup failed (${found})`, name);
    else if (found.some((ip) => ipaddr.parse(ip).toString() === address.toString()))
      return checked(true, 'Confirmed by a forward lookup', name);
    else if (answer.isConfirmed !== null) answer = checked(false, 'The name does not lead back to the address', name);
  }
  return answer;
}
