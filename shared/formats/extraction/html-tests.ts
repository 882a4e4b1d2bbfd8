// A tree costs several times as much as all else that is done with a page. Most rules need a tag, or an attribute with a
// certain value, and a search of the HTML can prove that a page has none.

/** A letter or a digit that is written as a character reference, which a search for the word would miss. */
const ESCAPED_LETTER =
  /&#(x0*(3\d|[46][1-9a-f]|[57][\da])(?![\da-f])|0*(4[89]|5[0-7]|6[5-9]|[78]\d|9[0789]|1[01]\d|12[0-2])(?!\d))|&fjlig/i;

/** The parser makes these without a start tag of that name, too. */
const IMPLIED = new Set(['html', 'head', 'body', 'tbody', 'tr', 'colgroup', 'p', 'br', 'img']);

export type HtmlTest = (html: string) => boolean;

/** False only for HTML that has no such element. */
export function mayHaveElement(name: string): HtmlTest {
  if (IMPLIED.has(name.toLowerCase())) return () => true;
  const startTag = new RegExp(`<${RegExp.escape(name)}[\\s/>]`, 'i');
  return (html) => startTag.test(html);
}

/** False only for HTML in which no such attribute has `part` in its value. */
export function mayHaveAttribute(name: string, part: string): HtmlTest {
  const word = part.match(/[a-z\d]+/gi)?.reduce((longest, next) => (next.length > longest.length ? next : longest));
  if (!word) return () => true;
  const anywhere = new RegExp(word, 'i');
  const inValue = new RegExp(
    `${RegExp.escape(name)}\\s*=\\s*("[^"]*|'[^']*|[^ \\t\\n>]*)(${word}|${ESCAPED_LETTER.source})`,
    'i',
  );
  return (html) => (anywhere.test(html) || ESCAPED_LETTER.test(html)) && inValue.test(html);
}
