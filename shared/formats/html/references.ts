import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { type HostMap, originOf, resolveUrl } from '../../googlebot/url.ts';
import { LIMITS } from './limits.ts';

export type Resolve = (reference: string) => string | null;

/** Nothing but names and slashes: the URL parser would leave it as it is. */
const PLAIN_PATH = /\/?[\w-][\w.-]*(?:\/[\w-][\w.-]*)*\/?$/y;
/** Each name takes the pattern some stack. */
const MAX_PLAIN_CHARS = 2000;
const UP = '../';
const MAX_LEVELS = 8;

/** Resolves the references of one page, each distinct one once. */
export function resolverFor(base: string, hostMap?: HostMap, encoding = 'UTF-8'): Resolve {
  const known = new Map<string, string | null>();
  const root = `${originOf(base)}/`;
  const isUnicode = /^(utf-|replacement)/i.test(encoding);
  let budgetChars: number = LIMITS.baseChars;

  function resolve(reference: string): string | null {
    // A huge base times many links would fill memory. References that do not need its path are spared.
    const needsPath = !/^(\/|https?:\/\/)/.test(reference);
    const against = needsPath ? base : root;
    if (against.length > LIMITS.freeBaseChars) {
      budgetChars -= against.length;
      if (budgetChars < 0) return null;
    }
    return resolveUrl(isUnicode ? reference : encodeQuery(reference, encoding), against, hostMap);
  }

  const resolvedRoot = resolve('/');
  /** The page's own, and then each one further up. */
  const folders: (string | null)[] = [];

  function folderAbove(levels: number): string | null {
    if (base.length > LIMITS.freeBaseChars) return null;
    folders[levels] ??= resolve(`./${UP.repeat(levels)}`);
    return folders[levels];
  }

  /** Most links are plain, and joining two strings takes a tenth of the parser's time. */
  function resolvePlain(reference: string): string | undefined {
    let levels = 0;
    while (levels < MAX_LEVELS && reference.startsWith(UP, levels * UP.length)) levels++;
    const start = reference.startsWith(root) ? root.length - 1 : levels * UP.length;
    PLAIN_PATH.lastIndex = start;
    if (reference.length > MAX_PLAIN_CHARS || !PLAIN_PATH.test(reference)) return undefined;
    const isRooted = reference[start] === '/';
    if (isRooted && levels > 0) return undefined;
    const prefix = isRooted ? resolvedRoot : folderAbove(levels);
    return prefix ? prefix + reference.slice(start + Number(isRooted)) : undefined;
  }

  return (reference) => {
    const fragment = reference.indexOf('#');
    const plain = fragment < 0 && resolvePlain(reference);
    if (plain) return plain;
    // The `#` stays, since spaces before it are part of the URL and spaces at the end are not.
    const key = reference.slice(0, fragment + 1 || undefined);
    let url = known.get(key);
    if (url === undefined) {
      url = (fragment > 0 && resolvePlain(key.slice(0, -1))) || resolve(key);
      known.set(key, url);
    }
    return url;
  };
}

/** A path is always sent as UTF-8, but a query in the page's own encoding. */
function encodeQuery(reference: string, encoding: string): string {
  return reference.replace(/\?.*/s, (query) =>
    query.replace(/\P{ASCII}+/gu, (text) => percentEncodeAfterEncoding(encoding, text, ' "#\'<>')),
  );
}
