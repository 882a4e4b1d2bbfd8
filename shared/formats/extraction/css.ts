import { compile, type Options } from 'css-select';
import { AttributeAction, isTraversal, parse, type Selector, SelectorType } from 'css-what';
import { type HtmlTest, mayHaveAttribute, mayHaveElement } from './html-tests.ts';
import type { Matcher } from './page.ts';
import { COMPLETENESS, NODE, shownAs, type TreeNode, textOf } from './tree.ts';

/** What follows an element can decide these, as in `:last-child`, `:has()` and `p < div`. Every pseudo-class is counted. */
const MAY_LOOK_AHEAD = new Set([SelectorType.Pseudo, SelectorType.Parent]);

const isTag = (node: TreeNode): node is TreeNode => node.nodeType === NODE.element;

const adapter: Options<TreeNode, TreeNode>['adapter'] = {
  isTag,
  getAttributeValue: (element, name) => element.getAttribute(name),
  hasAttrib: (element, name) => element.getAttribute(name) !== undefined,
  getChildren: (node) => node.childNodes,
  getName: (element) => element.nodeName,
  getParent: (element) => element.parentNode,
  getSiblings: (node) => node.parentNode?.childNodes ?? [node],
  getText: textOf,
  // Only a search from several roots would need it.
  removeSubsets: (nodes) => nodes,
};

/** With an `attribute`, only elements that have it match. */
export function cssMatcher(selector: string, attribute: string | undefined): Matcher {
  const alternatives = parse(selector);
  if (alternatives.some((parts) => isTraversal(parts.at(-1) as Selector))) throw new Error('It ends in a combinator');
  const tests = alternatives.map((parts) => parts.flatMap(testsOf));
  const matches = compile<TreeNode, TreeNode>(selector, { adapter, relativeSelector: false });
  const name = attribute?.toLowerCase();

  const mayMatch: HtmlTest = (html) => tests.some((all) => all.every((test) => test(html)));
  const isMatch = (node: TreeNode): boolean =>
    isTag(node) && matches(node) && (name === undefined || node.getAttribute(name) !== undefined);
  const find = (tree: TreeNode): TreeNode | null => tree.descendants().find(isMatch) ?? null;
  const needsWholeTree = alternatives.flat().some(({ type }) => MAY_LOOK_AHEAD.has(type));
  const needs = name === undefined ? COMPLETENESS.closed : COMPLETENESS.placed;

  return (page) => {
    if (!mayMatch(page.html)) return null;
    const node = needsWholeTree ? find(page.tree.whole) : page.tree.first(find, needs, mayMatch);
    return node && (name === undefined ? shownAs(node) : (node.getAttribute(name) as string));
  };
}

function testsOf(part: Selector): HtmlTest[] {
  if (part.type === SelectorType.Tag) return [mayHaveElement(part.name)];
  const needsValue = part.type === SelectorType.Attribute && part.action !== AttributeAction.Not;
  return needsValue ? [mayHaveAttribute(part.name, part.value)] : [];
}
