import { COVERAGE } from '../../googlebot/coverage.ts';
import { type Audit, comparesCrawls, type UrlSubject } from '../audit.ts';
import { describeRoute, isNetworkFault, isTlsFault, whyBroken, whyNotIndexable } from '../route.ts';
import type { Nodes } from '../site.ts';

const TOO_MANY_REQUESTS = 429;

export const noLongerIndexable: Audit<'url'> = {
  id: 'no-longer-indexable',
  severity: 'error',
  title: 'A page can no longer be indexed',
  rule: 'With `--previous`, a page that was indexable is not any more. Two changes are fine: a permanent redirect to an indexable page, and a page that is gone and no longer linked. A page that this crawl skipped, or that answered 429, is not checked.',
  why: 'Google could index it in the earlier crawl, and will drop it from its results.',
  fix: 'Undo the change, or redirect the page permanently to one that can be indexed. If the change is meant, accept the finding.',
  applies: comparesCrawls,
  check(subject, { nodes }) {
    if (!subject.earlier || subject.indexable) return null;
    if (!wasChecked(subject) || hasMoved(subject) || wasRemoved(subject, nodes)) return null;
    const mayBeOld = subject.earlier.notSampled && subject.result.renderChanges;
    return causeOf(subject) + (mayBeOld ? '. The earlier crawl did not render it, so this may not be new' : '');
  },
};

/** Not so if the crawl left it out, or if its host would not let any page be checked. */
function wasChecked({ result }: UrlSubject): boolean {
  if (result.outcome === 'failed') return !result.failedUnchecked && (isNetworkFault(result) || isTlsFault(result));
  return result.outcome !== 'skipped' && result.status !== TOO_MANY_REQUESTS;
}

function hasMoved({ route }: UrlSubject): boolean {
  const { hops, end } = route;
  const isPermanent = hops.length > 0 && hops.every(({ result }) => result?.redirect?.permanent);
  return isPermanent && whyBroken(route) === null && whyNotIndexable(end) === null;
}

function wasRemoved(subject: UrlSubject, nodes: Nodes): boolean {
  const { node, route } = subject;
  if (node.inlinks > 0 || node.source === 'seed' || node.source === 'redirect') return false;
  const isGone = route.end?.coverage === COVERAGE.notFound || route.end?.coverage === COVERAGE.soft404;
  const isOnlyFramed = node.source === 'resource' && node.coverage === COVERAGE.resource;
  return isGone || isOnlyFramed || (node.source === 'previous' && isCopy(subject, nodes));
}

/** A catch-all route answers for a removed page with another, such as the home page. */
function isCopy({ node, result: { canonical } }: UrlSubject, nodes: Nodes): boolean {
  if (node.coverage !== COVERAGE.alternate || !canonical) return node.coverage === COVERAGE.duplicate;
  const [original, text] = [nodes.get(canonical), node.content?.text];
  return original?.coverage === COVERAGE.indexable && !!text?.words && text.hash === original.content?.text?.hash;
}

function causeOf({ node: { coverage }, result, route }: UrlSubject): string {
  if (result.redirect) {
    const ofRedirect = whyBroken(route) ? 'The target is broken' : 'The redirect is not permanent';
    const problem = route.error ? coverage : (whyNotIndexable(route.end) ?? ofRedirect);
    return `${describeRoute(route)}: ${problem}`;
  }
  if (coverage === COVERAGE.noindex) return `${result.noindexSource} says noindex`;
  if (coverage === COVERAGE.alternate) return `Its canonical is ${result.canonical}`;
  return result.reason ?? result.soft404 ?? coverage;
}
