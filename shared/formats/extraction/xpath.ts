// XPath 1.0, which is what browsers have.
import xpath, { type XPathEvaluationResult, type XPathNodeSet } from 'xpath';
import { GrowingTree } from './growing-tree.ts';
import { type HtmlTest, mayHaveAttribute, mayHaveElement } from './html-tests.ts';
import type { Matcher } from './page.ts';
import { COMPLETENESS, shownAs, type TreeNode } from './tree.ts';

const LITERAL = /"[^"]*"|'[^']*'/g;
/** Steps and predicates alone, with no union or function around them, so that each predicate must hold somewhere. */
const PLAIN_PATH = /^(\/\/?(@?[\w:*.-]+(\(\))?)(\[[^[\]]*\])*)+$/;
/** Names alone, so that each step leads down. */
const DOWNWARD_STEPS = /^(\/\/?(@?[\w*-]+|text\(\)))+$/;
const ELEMENT_STEP = /(?<=\/)\w[\w-]*(?=\/|$)/g;
const ATTRIBUTE_EQUALS = /^\[\s*@([\w-]+)\s*=\s*("[^"]*"|'[^']*')\s*\]$/;
const ATTRIBUTE_CONTAINS = /^\[\s*(?:contains|starts-with)\(\s*@([\w-]+)\s*,\s*("[^"]*"|'[^']*')\s*\)\s*\]$/;
const PREDICATE = /\[("[^"]*"|'[^']*'|[^\]"'])*\]/g;
/** These can stand before a bracket without being functions. */
const OPERATORS = ['and', 'or', 'div', 'mod'];

const evaluate = (expression: xpath.XPathEvaluator, tree: TreeNode): XPathEvaluationResult =>
  expression.evaluate({ node: tree as unknown as Node, isHtml: true });

export function xpathMatcher(expression: string): Matcher {
  const parsed = xpath.parse(expression);
  const withoutLiterals = expression.replace(LITERAL, '""').trim();
  const empty = new GrowingTree('').whole;
  checkNames(withoutLiterals, empty);
  const selectsNodes = isNodeSet(evaluate(parsed, empty));
  const predicates = expression.match(PREDICATE) ?? [];
  const steps = expression.replace(PREDICATE, '').trim();
  const attributeTests = predicates.flatMap(testsOf);
  const elementTests = (steps.match(ELEMENT_STEP) ?? []).map(mayHaveElement);
  const tests = selectsNodes && PLAIN_PATH.test(withoutLiterals) ? [...elementTests, ...attributeTests] : [];
  const mayMatch: HtmlTest = (html) => tests.every((test) => test(html));
  const testsOnlyAttributes = predicates.every((predicate) => testsOf(predicate).length > 0);
  const needsWholeTree = !(selectsNodes && testsOnlyAttributes && DOWNWARD_STEPS.test(steps));
  const needs = steps.includes('@') ? COMPLETENESS.placed : COMPLETENESS.closed;
  const find = (tree: TreeNode): TreeNode | null => firstOf(evaluate(parsed, tree) as XPathNodeSet);

  return (page) => {
    if (!mayMatch(page.html)) return null;
    if (needsWholeTree) return textOfResult(evaluate(parsed, page.tree.whole));
    const node = page.tree.first(find, needs, mayMatch);
    return node && shownAs(node);
  };
}

function testsOf(predicate: string): HtmlTest[] {
  const [, name, literal] = ATTRIBUTE_EQUALS.exec(predicate) ?? ATTRIBUTE_CONTAINS.exec(predicate) ?? [];
  return name && literal ? [mayHaveAttribute(name, literal)] : [];
}

/** The library would meet an unknown name in a predicate only on a page that gets that far. */
function checkNames(expression: string, empty: TreeNode): void {
  const unbound = /\$[\w-]+|(?<![\w-])[\w-]+:[\w*-]+/.exec(expression)?.[0];
  if (unbound) throw new Error(`${unbound} is not defined: there are no variables and no namespaces`);
  for (const [name] of expression.matchAll(/[a-z][\w-]*(?=\s*\()/gi)) {
    try {
      if (!OPERATORS.includes(name)) evaluate(xpath.parse(`${name}()`), empty);
    } catch (error) {
      if (/^Unknown function/.test((error as Error).message)) throw new Error(`XPath 1.0 has no function ${name}()`);
    }
  }
}

const isNodeSet = (result: XPathEvaluationResult): result is XPathNodeSet => 'first' in result;

const firstOf = (nodes: XPathNodeSet): TreeNode | null => nodes.first() as TreeNode | null;

function textOfResult(result: XPathEvaluationResult): string | null {
  if (isNodeSet(result)) {
    const first = firstOf(result);
    return first && shownAs(first);
  }
  // What `string()`, `boolean()` and `number()` give when they match nothing. A count of 0 is an answer.
  const text = result.stringValue();
  const isNothing = !result.booleanValue() && text !== '0';
  return isNothing ? null : text;
}
