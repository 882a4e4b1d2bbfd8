// A PDF can be 64 MB, and only its response says so. This lets a process hold a few such bodies at a time.

/** Two PDFs or sitemaps, or eight videos. Reading and storing a body takes about three times its size. */
const BUDGET_BYTES = 128 * 1024 * 1024;
/** A holder may be waiting for a probe, which in turn waits for the requests that are paused here. */
const MAX_HOLD_MS = 60_000;

export interface Reservation extends Disposable {
  /** Resolves once a body of up to this size fits. The first to ask is the first to be served. */
  reserve(bytes: number): Promise<void>;
}

let freeBytes = BUDGET_BYTES;
const waiting: { readonly bytes: number; grant(): void }[] = [];

function serve(): void {
  while (waiting[0] && waiting[0].bytes <= freeBytes) waiting.shift()?.grant();
}

/** For one response, until it has been stored. */
export function bodyReservation(): Reservation {
  let release: (() => void) | undefined;
  return {
    reserve(bytes) {
      release?.();
      const { promise, resolve } = Promise.withResolvers<void>();
      const request = {
        bytes,
        grant() {
          freeBytes -= bytes;
          const timer = setTimeout(() => release?.(), MAX_HOLD_MS);
          release = () => {
            release = undefined;
            clearTimeout(timer);
            freeBytes += bytes;
            serve();
          };
          resolve();
        },
      };
      release = () => {
        release = undefined;
        waiting.splice(waiting.indexOf(request), 1);
        serve();
      };
      waiting.push(request);
      serve();
      return promise;
    },
    [Symbol.dispose]: () => release?.(),
  };
}
