import type { Link } from '../formats/html/facts.ts';

/**
 * Maps the links of each page of a stored leg in turn. A menu or a footer holds the very links of the page before, at the
 * same distance from the start or the end, and for those the earlier value is used.
 */
export function linkMapper<Value>(convert: (link: Link) => Value): (links: readonly Link[]) => Value[] {
  let lastLinks: readonly Link[] = [];
  let lastValues: Value[] = [];
  return (links) => {
    const values: Value[] = [];
    const shift = lastLinks.length - links.length;
    for (let index = 0; index < links.length; index++) {
      const link = links[index] as Link;
      if (index < lastLinks.length && lastLinks[index] === link) values.push(lastValues[index] as Value);
      else if (index + shift >= 0 && lastLinks[index + shift] === link) values.push(lastValues[index + shift] as Value);
      else values.push(convert(link));
    }
    if (links.length > 0) {
      lastLinks = links;
      lastValues = values;
    }
    return values;
  };
}
