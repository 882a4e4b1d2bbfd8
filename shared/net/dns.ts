import { Resolver } from 'node:dns/promises';
import { isIP } from 'node:net';
import { UsageError } from '../model/errors.ts';

const TIMEOUT_MS = 2000;
const TRIES = 2;
const MAX_PORT = 65_535;

/** The name or the record does not exist. Any other error leaves the question open. */
const DEFINITE_ERRORS = ['ENOTFOUND', 'ENODATA'];

/** Node aborts the process on port 0, and wraps a port that is too large, so the value is checked here. */
function serverAddress(server: string): string {
  if (isIP(server)) return server;
  const [, bracketed, plain, port = '53'] = /^(?:\[(.+)\]|([^:]+))(?::(\d+))?$/.exec(server) ?? [];
  const address = plain === 'localhost' ? '127.0.0.1' : (bracketed ?? plain ?? '');
  if (!isIP(address) || Number(port) < 1 || Number(port) > MAX_PORT)
    throw new UsageError(`--dns needs an IP address and a port, such as 8.8.8.8:53, not "${server}"`);
  return isIP(address) === 6 ? `[${address}]:${port}` : `${address}:${port}`;
}

/** Asks `server`, given as `HOST:PORT`, or else the system's name servers. */
export function createResolver(server?: string): Resolver {
  const resolver = new Resolver({ timeout: TIMEOUT_MS, tries: TRIES });
  if (server !== undefined) resolver.setServers([serverAddress(server)]);
  return resolver;
}

/** Gives the records, or the code of the error that left the question open. */
export const dnsRecordsOf = <Found>(lookup: Promise<Found[]>): Promise<Found[] | string> =>
  lookup.catch(({ code = 'error' }: NodeJS.ErrnoException) => (DEFINITE_ERRORS.includes(code) ? [] : code));
