// The tree that a browser builds, with as much of the DOM's interface as the XPath and CSS libraries read.
import type { DefaultTreeAdapterTypes } from 'parse5';

export const NODE = { element: 1, attribute: 2, text: 3, comment: 8, document: 9 } as const;

/**
 * How final a node is while its page is only partly parsed, from least to most. A movable node may still change its
 * parent. A placed one has its place and attributes. A closed one also has all its content.
 */
export const COMPLETENESS = { movable: 0, placed: 1, closed: 2 } as const;

export type Completeness = (typeof COMPLETENESS)[keyof typeof COMPLETENESS];

const [PRECEDING, FOLLOWING] = [2, 4];

type Attributes = DefaultTreeAdapterTypes.Element['attrs'];
type ParentNode = DefaultTreeAdapterTypes.ParentNode;

export class TreeNode {
  readonly nodeType: number;
  readonly nodeName: string;
  readonly nodeValue: string | null;
  readonly childNodes: TreeNode[] = [];
  ownerDocument: TreeNode = this;
  parentNode: TreeNode | null = null;
  ownerElement: TreeNode | null = null;
  previousSibling: TreeNode | null = null;
  nextSibling: TreeNode | null = null;
  /** A node that is no element has that of the element that holds it. */
  completeness: Completeness = COMPLETENESS.closed;
  /** Its place in the document. */
  readonly #order: number;
  readonly #written: Attributes;
  #attributes: TreeNode[] | undefined;

  constructor(type: number, name: string, value: string | null, order: number, attributes: Attributes = []) {
    this.nodeType = type;
    this.nodeName = name;
    this.nodeValue = value;
    this.#order = order;
    this.#written = attributes;
  }

  get localName(): string {
    return this.nodeName;
  }

  get firstChild(): TreeNode | null {
    return this.childNodes[0] ?? null;
  }

  get attributes(): { length: number; item(index: number): TreeNode | undefined } {
    this.#attributes ??= this.#written.map(({ name, value }, index, { length }) => {
      const attribute = new TreeNode(NODE.attribute, name, value, this.#order + (index + 1) / (length + 1));
      const { ownerDocument, completeness } = this;
      return Object.assign(attribute, { ownerElement: this, ownerDocument, completeness });
    });
    const all = this.#attributes;
    return { length: all.length, item: (index) => all[index] };
  }

  getAttribute(wanted: string): string | undefined {
    return this.#written.find(({ name }) => name.toLowerCase() === wanted)?.value;
  }

  getElementById(id: string): TreeNode | undefined {
    return this.descendants().find((node) => node.getAttribute('id') === id);
  }

  compareDocumentPosition(other: TreeNode): number {
    return other.#order < this.#order ? PRECEDING : FOLLOWING;
  }

  append(child: TreeNode): void {
    const last = this.childNodes.at(-1);
    if (last) last.nextSibling = child;
    child.previousSibling = last ?? null;
    child.parentNode = this;
    child.ownerDocument = this.ownerDocument;
    child.completeness = this.completeness;
    this.childNodes.push(child);
  }

  /** In the document's order, without recursion, since a page can be nested to any depth. */
  *descendants(enters: (node: TreeNode) => boolean = () => true): Generator<TreeNode> {
    const waiting = [this.firstChild];
    while (waiting.length > 0) {
      const node = waiting.pop();
      if (!node) continue;
      yield node;
      waiting.push(node.nextSibling, enters(node) ? node.firstChild : null);
    }
  }
}

/** HTML's formatting elements, and tables. While one is open, the parser may move what it holds, or put something before it. */
const REARRANGED = new Set('a b big code em font i nobr s small strike strong table tt u'.split(' '));

/** `unclosed` are the elements that the parser has open, if it has not reached the page's end. */
export function treeOf(parsed: DefaultTreeAdapterTypes.Document, unclosed: readonly ParentNode[] = []): TreeNode {
  const growing = withAncestors(unclosed);
  const document = new TreeNode(NODE.document, '#document', null, 0);
  if (growing.size > 0) document.completeness = COMPLETENESS.placed;
  const open = [{ parent: document, children: parsed.childNodes.values() }];
  for (let order = 1, level = open.at(-1); level; order++, level = open.at(-1)) {
    const source = level.children.next().value;
    if (!source) open.pop();
    else if ('tagName' in source) {
      const parent = new TreeNode(NODE.element, source.tagName.toLowerCase(), null, order, source.attrs);
      level.parent.append(parent);
      // The head takes in more even after its end tag, so it counts as open.
      const isOpen = growing.has(source) || (growing.size > 0 && parent.nodeName === 'head');
      parent.completeness = completenessOf(parent.nodeName, isOpen, level.parent.completeness);
      open.push({ parent, children: source.childNodes.values() });
    } else if ('value' in source) level.parent.append(new TreeNode(NODE.text, '#text', source.value, order));
    else if ('data' in source) level.parent.append(new TreeNode(NODE.comment, '#comment', source.data, order));
  }
  return document;
}

function completenessOf(name: string, isOpen: boolean, ofParent: Completeness): Completeness {
  if (ofParent === COMPLETENESS.movable || (isOpen && REARRANGED.has(name))) return COMPLETENESS.movable;
  return isOpen ? COMPLETENESS.placed : COMPLETENESS.closed;
}

/** An element such as a form can be closed around others that stay open. */
function withAncestors(elements: readonly ParentNode[]): Set<ParentNode> {
  const all = new Set(elements);
  for (const node of all) if ('parentNode' in node && node.parentNode) all.add(node.parentNode);
  return all;
}

const CODE = new Set(['script', 'style', 'noscript']);
/** These have no text of their own. */
const EMBEDS = new Set('audio base embed iframe img input link meta object script source svg video'.split(' '));

/** Without that of the scripts and styles inside it, and with white space as a browser shows it. */
export function textOf(node: TreeNode): string {
  if (node.nodeValue !== null) return node.nodeValue;
  let text = '';
  for (const { nodeType, nodeName, nodeValue } of node.descendants(({ nodeName }) => !CODE.has(nodeName)))
    text += nodeType === NODE.text ? nodeValue : nodeName === 'br' ? ' ' : '';
  return text.replace(/[\t\n\f\r ]+/g, ' ');
}

/** What a rule that matches this node has found: its text, or the tag itself where that is all there is. */
export function shownAs(node: TreeNode): string {
  const text = textOf(node);
  if (text.trim() || node.nodeType !== NODE.element || !EMBEDS.has(node.nodeName)) return text;
  const { length, item } = node.attributes;
  const attributes = Array.from({ length }, (_, index) => ` ${item(index)?.nodeName}="${item(index)?.nodeValue}"`);
  return `<${node.nodeName}${attributes.join('')}>`;
}
