// Internal PageRank. Page and Brin, "The Anatomy of a Large-Scale Hypertextual Web Search Engine", section 2.1.1.
import type { Nodes, TracedNode } from '../../audits/site.ts';
import { MAX_REDIRECT_HOPS } from '../../googlebot/limits.ts';
import { sharedWords } from '../compact/column.ts';
import { EDGE, isLink, type LinkGraph } from './link-graph.ts';

const DAMPING = 0.85;
const MAX_ROUNDS = 40;
/** The rounds end when no page's rank moves by more than this share, which is about a tenth of a point. */
const SETTLED = 0.01;

/** Scores are held in tenths, plus one, so that 0 stands for none. */
export const readScore = (held: number): number | null => (held === 0 ? null : (held - 1) / 10);

/** For each URL that redirects or names another canonical: the id at which that ends. A loop ends nowhere. */
export function successorsOf(nodes: Nodes<TracedNode> & { pointing(): Iterable<TracedNode> }): Uint32Array {
  function nextOf({ url, result }: TracedNode): TracedNode | undefined {
    const next = result?.redirect?.url ?? result?.canonical;
    return next && next !== url ? nodes.get(next) : undefined;
  }
  const pairs: number[] = [];
  for (const node of nodes.pointing()) {
    let [end, next, hops] = [node, nextOf(node), 0];
    for (; next && hops <= MAX_REDIRECT_HOPS; hops++) [end, next] = [next, nextOf(next)];
    if (hops > 0 && !next) pairs.push(node.id, end.id);
  }
  return Uint32Array.from(pairs);
}

/** By URL id, for `readScore`. `successors` are pairs: an id, and the id to which it hands all that it gets. */
export function scoreLinks(graph: LinkGraph, count: number, pages: Uint32Array, successors: Uint32Array): Uint32Array {
  const ranks = rank(graph, count, pages, successors);
  const strongest = pages.reduce((most, id) => Math.max(most, ranks[id] as number), 1);
  const scores = sharedWords(count);
  // Ranks span many powers of ten, so that on an even scale nearly every page of a large site would have 0.
  for (const id of pages)
    scores[id] = 1 + Math.round(1000 * (strongest > 1 ? Math.log(ranks[id] as number) / Math.log(strongest) : 1));
  return scores;
}

/** In multiples of the rank of a page to which nothing links. */
function rank(graph: LinkGraph, count: number, pages: Uint32Array, successors: Uint32Array): Float64Array {
  const weights = linkWeights(graph, count, pages, successors);
  let [ranks, next] = [new Float64Array(count), new Float64Array(count)];
  for (const id of pages) ranks[id] = 1;
  let base = 1;

  for (let round = 0, settled = false; round < MAX_ROUNDS && !settled; round++) {
    next.fill(0);
    for (let from = 0; from < count; from++)
      if (weights[from]) passOn(graph, from, (ranks[from] as number) * (weights[from] as number), next);
    const passed = next.reduce((sum, value) => sum + value);
    for (let at = 0; at < successors.length; at += 2) {
      const [id, successor] = [successors[at] as number, successors[at + 1] as number];
      next[successor] = (next[successor] as number) + (next[id] as number);
    }
    // What no link passed on is shared out evenly. The total then stays the same, and few rounds are needed.
    base = 1 - passed / pages.length;
    settled = true;
    for (const id of pages) {
      next[id] = (next[id] as number) + base;
      if (Math.abs((next[id] as number) / (ranks[id] as number) - 1) > SETTLED) settled = false;
    }
    [ranks, next] = [next, ranks];
  }
  return ranks.map((value) => value / base);
}

function passOn(graph: LinkGraph, from: number, share: number, totals: Float64Array): void {
  graph.forEachEdge(from, (to, edge) => {
    if (edge === EDGE.link && to !== from) totals[to] = (totals[to] as number) + share;
  });
}

/** The share of a page's rank that each of its links gets. That of a nofollow link is lost. */
function linkWeights(graph: LinkGraph, count: number, pages: Uint32Array, successors: Uint32Array): Float32Array {
  const weights = new Float32Array(count);
  for (const from of pages) {
    let links = 0;
    graph.forEachEdge(from, (to, edge) => isLink(edge) && to !== from && links++);
    if (links > 0) weights[from] = DAMPING / links;
  }
  for (let at = 0; at < successors.length; at += 2) weights[successors[at] as number] = 0;
  return weights;
}
