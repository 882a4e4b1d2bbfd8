// The only code that asks the system for an address or a socket.
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { connect, isIP, type Socket } from 'node:net';

/** How names become sockets. Tests inject their own, and so dial nothing. */
export interface Dialer {
  resolve(hostname: string): Promise<string[]>;
  /** Opens a TCP connection to one of the addresses. `signal` destroys it. */
  connect(addresses: readonly string[], port: number, signal: AbortSignal): Promise<Socket>;
}

const KEEP_ALIVE_MS = 60_000;

export const systemDialer: Dialer = {
  resolve: async (hostname) =>
    (await lookup(hostname, { all: true, order: 'ipv4first' })).map(({ address }) => address),

  connect: (addresses, port, signal) =>
    connectToAny(addresses, port, signal).catch((error: NodeJS.ErrnoException) => {
      // Node gives each address but the last a fraction of a second, which a distant or busy host can need.
      if (error instanceof AggregateError && (error as NodeJS.ErrnoException).code === 'ETIMEDOUT')
        return connectToAny(addresses.slice(0, 1), port, signal);
      throw error;
    }),
};

async function connectToAny(addresses: readonly string[], port: number, signal: AbortSignal): Promise<Socket> {
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  const socket = connect({
    // Only a name makes Node call `lookup`. Resolving again could give another answer than the one that was checked.
    host: addresses.length === 1 ? addresses[0] : 'checked.invalid',
    lookup: (_, __, answer) => process.nextTick(answer, null, found),
    autoSelectFamily: true,
    port,
    signal,
    noDelay: true,
    keepAlive: true,
    keepAliveInitialDelay: KEEP_ALIVE_MS,
  });
  await once(socket, 'connect');
  return socket;
}
